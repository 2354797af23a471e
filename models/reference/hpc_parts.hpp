// What the files of HPC's reference share, and nothing else needs.
#pragma once

#include <stdexcept>

#include "models/reference/hpc.hpp"

namespace roundfold::hpc {

inline void require(bool holds, const char* rule) {
  if (!holds) throw std::invalid_argument(rule);
}

constexpr Word without_low_byte(Word x) { return x & ~Word{0xFF}; }

// Undoes x + (x << shift), in a register of at most three times `shift` bits.
constexpr Word undo_shifted_add(Word x, std::size_t shift) {
  return x - ((x - (x << shift)) << shift);
}

// Undoes x ^ (x >> shift).
constexpr Word undo_shifted_xor(Word x, std::size_t shift) {
  Word original = 0;
  for (; x != 0; x >>= shift) original ^= x;
  return original;
}

// The nibble that `permute` turns into the low four bits of `x`.
template <typename Permute>
constexpr Word nibble_before(Word x, Permute permute) {
  Word nibble = 0;
  while (permute(nibble) % 16 != x % 16) ++nibble;
  return nibble;
}

// What Tiny and Extended do between the table words that are added on the way in and out.
Word encrypt_tiny(Word x, const Context& context, std::size_t cycle);
Word decrypt_tiny(Word x, const Context& context, std::size_t cycle);
void encrypt_extended(std::span<Word> block, const Context& context);
void decrypt_extended(std::span<Word> block, const Context& context);

}  // namespace roundfold::hpc
