// The frame of an sdas8051 source. The linker keeps or drops each module as a whole.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "sw/generators/listing.hpp"

namespace roundfold::generators::mcs51 {

// By file name.
using Sources = std::map<std::string, std::string>;

enum class Variant { fast, small };
enum class Direction { encrypt, decrypt };

enum class Space {
  direct,
  overlay,  // direct, and shared with the locals of sdcc's leaf functions
  indirect,
  external,
};

const char* name_of(Direction direction);

void reserve(Listing& out, const std::string& label, Space space, std::size_t bytes);

// A label that other modules can use.
void entry_point(Listing& out, const std::string& symbol);

// The file is named for `symbol`.
void add_module(Sources& sources, const std::string& symbol, const std::string& purpose,
                const Listing& body);

// In a module of its own, since the linker can then fit it around register banks and bits.
void add_variable(Sources& sources, const std::string& symbol, Space space, std::size_t bytes);

// Goes to a label at any distance, unless the accumulator is 0.
void jump_unless_zero(Listing& out, const std::string& label);

}  // namespace roundfold::generators::mcs51
