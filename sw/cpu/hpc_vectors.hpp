// HPC's look-ups, loads and stores on the vector extensions of GCC and Clang, for x86.
#pragma once

#include <array>
#include <cstring>
#include <utility>

#include "sw/cpu/byte_order.hpp"

namespace roundfold::cpu {

// `Isa` supplies:
//   Vector
//   insert<N>                a vector with another word in lane N
//   load_pairs, store_pairs  a vector, as pairs of words that lie a stride apart
template <typename Isa,
          typename Numbers = std::make_index_sequence<sizeof(typename Isa::Vector) / 8>>
struct HpcVectors;

template <typename Isa, std::size_t... Lane>
struct HpcVectors<Isa, std::index_sequence<Lane...>> {
  using Vector = typename Isa::Vector;
  static constexpr std::size_t count = sizeof...(Lane);

  struct Index {
    alignas(sizeof(Vector)) std::array<std::uint8_t, sizeof(Vector)> bytes;
  };

  static Vector settled(Vector vector) { return vector; }

  // Through memory, since loads cost less than the shuffles that the compiler would choose.
  static void low_bytes(Vector vector, Index& index) {
    std::memcpy(&index, &vector, sizeof vector);
    asm("" : "+m"(index));
  }

  // Broadcasts and blends, which are quicker than a gather instruction.
  static Vector look_up(const std::uint64_t* table, const Index& index) {
    Vector words = Vector{} + table[index.bytes[0]];
    ((words = Lane == 0 ? words : Isa::template insert<Lane>(words, table[index.bytes[8 * Lane]])),
     ...);
    return words;
  }

  static Vector load(const std::uint8_t* bytes, std::size_t stride, std::size_t length) {
    Vector vector{};
    if (stride == 8) {
      std::memcpy(&vector, bytes, sizeof vector);
    } else {
      for (std::size_t i = 0; i < count; ++i)
        vector[i] = load_little_endian(bytes + i * stride, length);
    }
    return vector;
  }

  static void store(Vector vector, std::uint8_t* bytes, std::size_t stride, std::size_t length) {
    if (stride == 8) {
      std::memcpy(bytes, &vector, sizeof vector);
    } else {
      for (std::size_t i = 0; i < count; ++i)
        store_little_endian(vector[i], bytes + i * stride, length);
    }
  }

  static void load_pair(Vector& a, Vector& b, const std::uint8_t* bytes, std::size_t stride) {
    const Vector even_blocks = Isa::load_pairs(bytes, 2 * stride);
    const Vector odd_blocks = Isa::load_pairs(bytes + stride, 2 * stride);
    a = interleave<0>(even_blocks, odd_blocks);
    b = interleave<1>(even_blocks, odd_blocks);
  }

  static void store_pair(Vector a, Vector b, std::uint8_t* bytes, std::size_t stride) {
    Isa::store_pairs(interleave<0>(a, b), bytes, 2 * stride);
    Isa::store_pairs(interleave<1>(a, b), bytes + stride, 2 * stride);
  }

  // The even or the odd lanes of each, in turn.
  template <std::size_t Odd>
  static Vector interleave(Vector a, Vector b) {
    return __builtin_shufflevector(a, b, (Lane / 2 * 2 + Odd + Lane % 2 * count)...);
  }
};

}  // namespace roundfold::cpu
