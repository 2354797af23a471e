// Arithmetic on words of many bytes, with one accumulator.
//
// `xch` stores one result and loads the next byte in a single cycle, but leaves the result in that
// next byte's place. So the generator keeps track of where each byte is, a rotation by whole bytes
// costs nothing, and `move_home` puts the bytes back where a loop or a subroutine needs them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "sw/generators/listing.hpp"

namespace roundfold::generators::mcs51 {

// A register, a direct address, a constant, or "@r1+" for a pointer that steps on when used.
using Operand = std::string;
using Word = std::vector<Operand>;  // lowest byte first
using Words = std::vector<Word>;

inline const Operand zero = "#0";

enum class Operation { copy, add, subtract, exclusive_or, inclusive_or };

Word word_at(const std::string& symbol, std::size_t offset = 0, std::size_t bytes = 8);
Words words_at(const std::string& symbol, std::size_t count, std::size_t bytes = 8);
Word constant_word(std::uint64_t value, std::size_t bytes = 8);
Word word_behind(const std::string& pointer, std::size_t bytes = 8);

// The word of one byte, and zeros above it.
Word widened(const Operand& low_byte, std::size_t bytes = 8);

// These only rename: a positive count is to the left.
Word rotated_bytes(const Word& word, int count);
Word shifted_bytes(const Word& word, int count);

// A register by its address, for the instructions that take no register.
Operand direct(const Operand& operand);

// `mnemonic a, source`, and `mov target, a`.
void read(Listing& out, const char* mnemonic, const Operand& source);
void write(Listing& out, const Operand& target);

using ByteStep = std::function<void(std::size_t byte)>;

// Passes the bytes through the accumulator, in the given order, and stores what `step` makes.
void sweep(Listing& out, Word& word, const std::vector<std::size_t>& order, const ByteStep& step);

// Applies the accumulator, as a byte of a source, to a byte of a target that stays in its place.
void absorb(Listing& out, Operation operation, const Operand& target, bool lowest);

// target = target (operation) source. `after_byte` finds each byte of a sum in the accumulator.
void combine(Listing& out, Operation operation, Word& target, const Word& source,
             const ByteStep& after_byte = {});
void combine_in_place(Listing& out, Operation operation, const Word& target, const Word& source);

// target = first + second.
void sum(Listing& out, const Word& target, const Word& first, const Word& second);

// Moves every byte to its place in `homes`. Each home holds one of the bytes, or nothing of value.
void move_home(Listing& out, Words& words, const Words& homes);

}  // namespace roundfold::generators::mcs51
