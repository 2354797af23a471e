// Serpent's lane types for one block and for vectors. `Isa` is private to an instruction set's
// file.
#pragma once

#include <bit>

#include "sw/cpu/byte_order.hpp"
#include "sw/cpu/serpent_rounds.hpp"
#include "sw/cpu/shuffles.hpp"

namespace roundfold::cpu {

template <typename Isa>
struct SerpentLone : TwoInputGates {
  using Vector = std::uint32_t;
  using Subkey = std::uint32_t;
  using Row = std::uint32_t;
  static constexpr std::size_t count = 1;
  static constexpr const SerpentCircuits& circuits = serpent_quick_circuits;

  template <int Bits>
  static constexpr Vector rotate_left(Vector word) {
    return std::rotl(word, Bits);
  }

  template <int Bits>
  static constexpr Vector shift_left(Vector word) {
    return word << Bits;
  }

  static void load(auto read, Vector* words) {
    unrolled<4>([&]<std::size_t J>() { words[J] = little_endian(read(4 * J)); });
  }

  static void store(const Vector* words, auto write) {
    unrolled<4>([&]<std::size_t J>() { write(4 * J, little_endian(words[J])); });
  }
};

template <typename Isa>
BlockKernel serpent_lone_kernel(bool decrypt) {
  return decrypt ? run_lone_block<SerpentBatch<SerpentLone<Isa>, 1, true>>
                 : run_lone_block<SerpentBatch<SerpentLone<Isa>, 1, false>>;
}

// `Isa` has Vector, ByteVector, circuits, gate and rotate_left. Rows are in the processor's order
// of bytes, so only a little-endian one can use this on blocks.
template <typename Isa>
struct SerpentVectors : Isa {
  using Vector = typename Isa::Vector;
  using Subkey = std::uint32_t;
  using Row = Vector;
  static constexpr std::size_t count = sizeof(Vector) / 4;

  template <int Bits>
  static Vector shift_left(Vector words) {
    return words << Bits;
  }

  static void load(auto read, Vector* words) {
    unrolled<4>([&]<std::size_t J>() { words[J] = read(J * sizeof(Row)); });
    transpose(words);
  }

  static void store(Vector* words, auto write) {
    transpose(words);
    unrolled<4>([&]<std::size_t J>() { write(J * sizeof(Row), words[J]); });
  }

  static void load_counters(const std::uint8_t* block, std::uint32_t first, Vector* words) {
    unrolled<3>([&]<std::size_t J>() {
      words[J] = Vector{} + load_little_endian<std::uint32_t>(block + 4 * J);
    });
    const auto bytes = typename Isa::ByteVector(blocks_of_lanes() + first);
    words[3] = Vector(shuffled<[](std::size_t i) { return i ^ 3; }>(bytes, bytes));
  }

 private:
  // Where `transpose` puts the blocks.
  static Vector blocks_of_lanes() {
    return []<std::uint32_t... Lane>(std::integer_sequence<std::uint32_t, Lane...>) {
      return Vector{(Lane % 4 * std::uint32_t{count / 4} + Lane / 4)...};
    }(std::make_integer_sequence<std::uint32_t, count>{});
  }

  // Takes `Width` words in turn from one half of each 128 bits of two vectors.
  template <std::size_t Width, std::size_t Half>
  static Vector interleaved(Vector a, Vector b) {
    constexpr auto source = [](std::size_t i) {
      const std::size_t within_half = Width == 1 ? i % 4 / 2 : i % 2;
      return i / Width % 2 * count + i / 4 * 4 + 2 * Half + within_half;
    };
    return shuffled<source>(a, b);
  }

  // The 4 x 4 words within each 128 bits.
  static void transpose(Vector* rows) {
    const Vector low_01 = interleaved<1, 0>(rows[0], rows[1]);
    const Vector high_01 = interleaved<1, 1>(rows[0], rows[1]);
    const Vector low_23 = interleaved<1, 0>(rows[2], rows[3]);
    const Vector high_23 = interleaved<1, 1>(rows[2], rows[3]);
    rows[0] = interleaved<2, 0>(low_01, low_23);
    rows[1] = interleaved<2, 1>(low_01, low_23);
    rows[2] = interleaved<2, 0>(high_01, high_23);
    rows[3] = interleaved<2, 1>(high_01, high_23);
  }
};

template <typename Isa>
BlockKernels serpent_vector_kernels(BlockKernel lone, bool decrypt) {
  using Lanes = SerpentVectors<Isa>;
  return {.lone = lone,
          .many = decrypt ? run_serpent<Lanes, 2, true> : run_serpent<Lanes, 2, false>,
          .many_can_count = !decrypt};
}

}  // namespace roundfold::cpu
