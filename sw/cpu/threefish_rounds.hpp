// Threefish's rounds, written once over a lane type. Lane n of every vector belongs to block n.
//
// A lane type supplies:
//   Vector, count     a word of `count` blocks, with + - ^, and + - of a single word
//   revision
//   rotate_left<N>
//   Row, load<W>, store<W>
//                     `count` blocks of W words, to and from W vectors. They name a row by its
//                     block and first word; see batches.hpp
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "sw/cpu/threefish_kernels.hpp"
#include "sw/cpu/unrolled.hpp"

namespace roundfold::cpu {

// clang-format off
consteval int threefish_rotation(ThreefishRevision revision, std::size_t words, std::size_t round,
                                 std::size_t pair) {
  // Each has version 1.3 and then 1.1.
  constexpr std::array for_256{
      14, 16,  52, 57,  23, 40,   5, 37,  25, 33,  46, 12,  58, 22,  32, 32,
       5, 56,  36, 28,  13, 46,  58, 44,  26, 20,  53, 35,  11, 42,  59, 50};
  constexpr std::array for_512{
      46, 36, 19, 37,  33, 27, 14, 42,  17, 49, 36, 39,  44,  9, 54, 56,
      39, 30, 34, 24,  13, 50, 10, 17,  25, 29, 39, 43,   8, 35, 56, 22,
      38, 30, 50, 53,  48, 20, 43, 31,  34, 14, 15, 27,  26, 12, 58,  7,
      33, 49,  8, 42,  39, 27, 41, 14,  29, 26, 11,  9,  33, 51, 39, 35};
  constexpr std::array for_1024{
      24, 13,  8, 47,  8, 17, 22, 37,  38, 19, 10, 55, 49, 18, 23, 52,
      33,  4, 51, 13, 34, 41, 59, 17,   5, 20, 48, 41, 47, 28, 16, 25,
      41,  9, 37, 31, 12, 47, 44, 30,  16, 34, 56, 51,  4, 53, 42, 41,
      31, 44, 47, 46, 19, 42, 44, 25,   9, 48, 35, 52, 23, 31, 37, 20,
      55, 43, 37, 40, 16, 22, 38, 12,  25, 25, 46, 13, 14, 13, 52, 57,
      33,  8, 18, 57, 21, 12, 32, 54,  34, 43, 25, 60, 44,  9, 59, 34,
      28,  7, 47, 48, 51,  9, 35, 41,  17,  6, 18, 25, 43, 42, 40, 15,
      58,  7, 32, 45, 19, 18,  2, 56,  47, 49, 27, 58, 37, 48, 53, 56};
  const std::size_t row = round % 8 + (revision == ThreefishRevision::v1_3 ? 0 : 8);
  const std::size_t index = row * words / 2 + pair;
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

// `Round` is from 0 to 7.
template <typename Lanes, std::size_t Words, std::size_t Round, bool Decrypt = false>
void threefish_round(typename Lanes::Vector* words) {
  unrolled<Words / 2>([&]<std::size_t Pair>() {
    constexpr int rotation = threefish_rotation(Lanes::revision, Words, Round, Pair);
    auto& even = words[threefish_place(Words, Round, 2 * Pair)];
    auto& odd = words[threefish_place(Words, Round, 2 * Pair + 1)];
    if constexpr (Decrypt) {
      odd = Lanes::template rotate_left<64 - rotation>(odd ^ even);
      even -= odd;
    } else {
      even += odd;
      odd = Lanes::template rotate_left<rotation>(odd) ^ even;
    }
  });
}

// Calls `choose.operator()<Words>()`, with the size as a constant.
template <typename Choose>
auto for_threefish_size(std::size_t words, Choose choose) {
  if (words == 4) return choose.template operator()<4>();
  return words == 8 ? choose.template operator()<8>() : choose.template operator()<16>();
}

}  // namespace roundfold::cpu
