// Turns an S-box's circuit into instructions that overwrite an operand, as the AVR's do.
#pragma once

#include <string_view>

#include "sw/sboxes/circuit.hpp"

namespace roundfold::generators::avr {

// All that Serpent's kernels have room for.
inline constexpr std::size_t most_slots = 6;

struct SlotInstruction {
  std::string_view mnemonic;  // mov, and, or, eor
  std::size_t target;
  std::size_t source;
};

// The inputs are in slots 0 to 3.
struct SlotProgram {
  std::vector<SlotInstruction> instructions;
  std::array<std::size_t, 4> outputs{};
  std::size_t slots = sboxes::input_count;
};

// The circuit has fewer than 64 gates, each an and, an or or an xor.
SlotProgram two_address_program(const sboxes::Circuit& circuit);

}  // namespace roundfold::generators::avr
