// Threefish's rounds, written once over a lane type. Lane n of every vector belongs to block n.
//
// A lane type supplies:
//   Vector, count     a word of `count` blocks, with + - ^, and + - of a single word
//   rotate_left<N>
//   load<W>, store<W> `count` blocks of W words, to and from W vectors
//   groups(words)     how many independent sets of vectors to interleave, to hide latency
//
// Everything here depends on that type, which is private to its file, so the linker can never take
// code built for one instruction set in place of another's.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "sw/cpu/threefish_kernels.hpp"

namespace roundfold::cpu {

// clang-format off
consteval int threefish_rotation(std::size_t words, std::size_t round, std::size_t pair) {
  constexpr std::array for_256{
      14, 16,  52, 57,  23, 40,   5, 37,  25, 33,  46, 12,  58, 22,  32, 32};
  constexpr std::array for_512{
      46, 36, 19, 37,  33, 27, 14, 42,  17, 49, 36, 39,  44,  9, 54, 56,
      39, 30, 34, 24,  13, 50, 10, 17,  25, 29, 39, 43,   8, 35, 56, 22};
  constexpr std::array for_1024{
      24, 13,  8, 47,  8, 17, 22, 37,  38, 19, 10, 55, 49, 18, 23, 52,
      33,  4, 51, 13, 34, 41, 59, 17,   5, 20, 48, 41, 47, 28, 16, 25,
      41,  9, 37, 31, 12, 47, 44, 30,  16, 34, 56, 51,  4, 53, 42, 41,
      31, 44, 47, 46, 19, 42, 44, 25,   9, 48, 35, 52, 23, 31, 37, 20};
  const std::size_t index = round * words / 2 + pair;
  if (words == 4) return for_256[index];
  return words == 8 ? for_512[index] : for_1024[index];
}
// clang-format on

// Words never move. This is where word `word` of round `round` lies; four rounds bring it home.
consteval std::size_t threefish_place(std::size_t words, std::size_t round, std::size_t word) {
  constexpr std::array<std::size_t, 4> for_256{0, 3, 2, 1};
  constexpr std::array<std::size_t, 8> for_512{2, 1, 4, 7, 6, 5, 0, 3};
  constexpr std::array<std::size_t, 16> for_1024{0,  9, 2,  13, 6,  11, 4, 15,
                                                 10, 7, 12, 3,  14, 5,  8, 1};
  for (std::size_t r = 0; r < round % 4; ++r) {
    if (words == 4) word = for_256[word];
    if (words == 8) word = for_512[word];
    if (words == 16) word = for_1024[word];
  }
  return word;
}

template <typename Lanes, std::size_t Words, std::size_t Groups, bool Decrypt>
class ThreefishBatch {
 public:
  static constexpr std::size_t blocks = Groups * Lanes::count;
  static constexpr std::size_t bytes = blocks * 8 * Words;

  [[gnu::flatten]] static void run(const std::uint64_t* subkeys, const std::uint8_t* input,
                                   std::uint8_t* output) {
    ThreefishBatch batch;
    batch.for_each_group([&](std::size_t offset, Vector* words) {
      Lanes::template load<Words>(input + offset, words);
    });
    batch.run_rounds(subkeys);
    batch.for_each_group([&](std::size_t offset, Vector* words) {
      Lanes::template store<Words>(words, output + offset);
    });
  }

 private:
  using Vector = typename Lanes::Vector;
  static constexpr std::size_t last_subkey = Words == 16 ? 20 : 18;

  // Calls `body.operator()<I>()` for each I, so that every index is a constant and every vector
  // can live in a register.
  template <std::size_t Count, typename Body>
  static void unrolled(Body body) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (body.template operator()<I>(), ...);
    }(std::make_index_sequence<Count>{});
  }

  template <typename Transfer>
  void for_each_group(Transfer transfer) {
    unrolled<Groups>([&]<std::size_t G>() { transfer(G * bytes / Groups, &state_[G * Words]); });
  }

  void inject(const std::uint64_t* subkey) {
    unrolled<Groups * Words>([&]<std::size_t I>() {
      state_[I] = Decrypt ? state_[I] - subkey[I % Words] : state_[I] + subkey[I % Words];
    });
  }

  template <std::size_t Round>
  void round() {
    unrolled<Groups * Words / 2>([&]<std::size_t Mix>() {
      constexpr std::size_t pair = Mix % (Words / 2);
      constexpr std::size_t base = Mix / (Words / 2) * Words;
      constexpr int rotation = threefish_rotation(Words, Round, pair);
      Vector& even = state_[base + threefish_place(Words, Round, 2 * pair)];
      Vector& odd = state_[base + threefish_place(Words, Round, 2 * pair + 1)];
      if constexpr (Decrypt) {
        odd = Lanes::template rotate_left<64 - rotation>(odd ^ even);
        even -= odd;
      } else {
        even += odd;
        odd = Lanes::template rotate_left<rotation>(odd) ^ even;
      }
    });
  }

  void run_rounds(const std::uint64_t* subkeys) {
    constexpr auto stride = static_cast<std::ptrdiff_t>(Words) * (Decrypt ? -1 : 1);
    const std::uint64_t* subkey = subkeys + (Decrypt ? last_subkey * Words : 0);
    inject(subkey);
#pragma GCC unroll 1
    for (std::size_t done = 0; done < last_subkey; done += 2) {
      unrolled<8>([&]<std::size_t R>() {
        round<(Decrypt ? 7 - R : R)>();
        if (R % 4 == 3) inject(subkey += stride);
      });
    }
  }

  // std::array would drop the vector type's attributes.
  Vector state_[Groups * Words];  // NOLINT(modernize-avoid-c-arrays)
};

template <typename Batch>
void run_threefish_batches(ThreefishCall& call) {
  for (; call.blocks >= Batch::blocks; call.blocks -= Batch::blocks) {
    Batch::run(call.subkeys, call.input, call.output);
    call.input += Batch::bytes;
    call.output += Batch::bytes;
  }
}

template <typename Lanes, std::size_t Words, std::size_t Groups = Lanes::groups(Words)>
void run_threefish_size(ThreefishCall& call) {
  if (call.decrypt) {
    run_threefish_batches<ThreefishBatch<Lanes, Words, Groups, true>>(call);
  } else {
    run_threefish_batches<ThreefishBatch<Lanes, Words, Groups, false>>(call);
  }
  if constexpr (Groups > 1) run_threefish_size<Lanes, Words, 1>(call);
}

template <typename Lanes>
void run_threefish(ThreefishCall& call) {
  if (call.words == 4) run_threefish_size<Lanes, 4>(call);
  if (call.words == 8) run_threefish_size<Lanes, 8>(call);
  if (call.words == 16) run_threefish_size<Lanes, 16>(call);
}

}  // namespace roundfold::cpu
