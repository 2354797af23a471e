// Rotations and shifts of words.
//
// One pass over the bytes can move a word by 1 bit through the carry, by 4 through `xchd`, or by
// both at once, in either direction. With whole bytes free, only 2 and 6 bits need a second pass.
#pragma once

#include "sw/generators/mcs51/words.hpp"

namespace roundfold::generators::mcs51 {

// Points R0 at R1, which passes nibbles from byte to byte. `rotate` and `combine_shifted` need
// that, and overwrite R1.
void prepare_nibble_cell(Listing& out);

// Words that join in by exclusive or, at one cycle a byte.
struct Mixed {
  Words before{};
  Words after{};
};

// To the left, or by a negative count to the right.
void rotate(Listing& out, Word& word, int bits, const Mixed& mixed = {});

// target = target (operation) (source << bits), where a negative count shifts right. Target and
// source may be the same. `scratch` has one byte more than a word.
void combine_shifted(Listing& out, Operation operation, Word& target, const Word& source, int bits,
                     const Word& scratch);

// Multiplies bytes `first` to `last` of `source` by the power of 2 in R2, into one byte more of
// `product`. This is a shift whose time does not depend on the count.
void multiply(Listing& out, const Word& product, const Word& source, std::size_t first,
              std::size_t last);

// The whole bytes in a count of bits, rounded down.
constexpr int whole_bytes(int bits) { return bits >> 3; }

}  // namespace roundfold::generators::mcs51
