// What stays the same throughout a block of HPC, and what its sub-ciphers share.
#pragma once

#include <array>
#include <type_traits>

#include "sw/cpu/byte_order.hpp"
#include "sw/cpu/hpc_kernels.hpp"
#include "sw/cpu/hpc_lanes.hpp"

namespace roundfold::cpu {

// A lone block reads its spice where it lies.
template <typename Word>
struct HpcSpiceBytes {
  Word operator[](std::size_t j) const { return load_little_endian(bytes + 8 * j); }

  const std::uint8_t* bytes;
};

// `FixedBits` is the size for which the code is specialised, or else 0.
template <typename LaneType, std::size_t FixedBits, bool Decrypt>
struct HpcContext {
  using Word = LaneType;
  using Spice = std::conditional_t<Word::count == 1, HpcSpiceBytes<Word>, std::array<Word, 8>>;
  static constexpr std::size_t fixed_bits = FixedBits;
  static constexpr bool decrypt = Decrypt;

  // A lone block's time is the length of its chain of steps, and that of several is their number.
  static constexpr bool is_lone = Word::count == 1;

  [[nodiscard]] std::size_t bits() const { return FixedBits != 0 ? FixedBits : given_bits; }
  [[nodiscard]] std::size_t bytes() const { return (bits() + 7) / 8; }
  [[nodiscard]] std::size_t words() const { return (bits() + 63) / 64; }
  [[nodiscard]] std::uint64_t last_mask() const { return ~std::uint64_t{0} >> (-bits() % 64); }

  // To the width of the block's last word.
  [[nodiscard]] Word cut(Word word) const { return word & last_mask(); }

  // `distance` is at most 32.
  [[nodiscard]] std::uint64_t after_size(std::size_t distance) const {
    return table[bits() % 256 + distance];
  }

  // A lone block gains from constant shifts. Wider code would outgrow the instruction caches.
  template <typename Round>
  static void each_round(Round round) {
    if constexpr (is_lone && FixedBits != 0) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 8; ++i) {
        round(Decrypt ? 7 - i : i);
        // Makes the next round read the spice again, which is cheaper than keeping it in registers.
        asm volatile("" : : : "memory");
      }
    } else {
#pragma GCC unroll 1
      for (std::size_t i = 0; i < 8; ++i) round(Decrypt ? 7 - i : i);
    }
  }

  Spice spice;
  const std::uint64_t* table;
  std::size_t given_bits;
};

// Undoes x + (x << shift), in a register of at most three times `shift` bits.
template <typename Word, typename Shift>
Word undo_shifted_add(Word x, Shift shift) {
  const Word shifted = x << shift;
  return settled(x - shifted) + (shifted << shift);
}

}  // namespace roundfold::cpu
