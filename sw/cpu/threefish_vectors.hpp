// Threefish's lane type for vectors, on little-endian processors.
#pragma once

#include "sw/cpu/shuffles.hpp"
#include "sw/cpu/threefish_kernels.hpp"
#include "sw/cpu/unrolled.hpp"

namespace roundfold::cpu {

// A row is four words. `Isa` joins the rows of every fourth block into a vector, and splits them.
template <typename Isa>
struct ThreefishVectors : Isa {
  using Vector = typename Isa::Vector;
  static constexpr std::size_t count = sizeof(Vector) / 8;
  static constexpr ThreefishRevision revision = ThreefishRevision::v1_3;

  template <std::size_t Words>
  static void load(auto read, Vector* words) {
    unrolled<Words>([&]<std::size_t I>() {
      words[I] = Isa::join([&](std::size_t part) { return read(I % 4 + 4 * part, I / 4 * 4); });
      if constexpr (I % 4 == 3) transpose(words + I - 3);
    });
  }

  template <std::size_t Words>
  static void store(Vector* words, auto write) {
    unrolled<Words>([&]<std::size_t I>() {
      if constexpr (I % 4 == 0) transpose(words + I);
      Isa::split(words[I],
                 [&](std::size_t part, auto row) { write(I % 4 + 4 * part, I / 4 * 4, row); });
    });
  }

 private:
  // Swaps the odd runs of `Width` words in `a` with the even runs in `b`.
  template <std::size_t Width>
  static void exchange(Vector& a, Vector& b) {
    constexpr auto evens = [](std::size_t i) { return (i & Width) == 0 ? i : count + i - Width; };
    constexpr auto odds = [](std::size_t i) { return (i & Width) == 0 ? i + Width : count + i; };
    const Vector new_a = shuffled<evens>(a, b);
    b = shuffled<odds>(a, b);
    a = new_a;
  }

  // The 4 x 4 words within each 256 bits.
  static void transpose(Vector* rows) {
    exchange<1>(rows[0], rows[1]);
    exchange<1>(rows[2], rows[3]);
    exchange<2>(rows[0], rows[2]);
    exchange<2>(rows[1], rows[3]);
  }
};

}  // namespace roundfold::cpu
