// The constants of Threefish-256 and -512 (Skein 1.3, section 3.3), for the generators.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace roundfold::generators {

// Version 1.1 has the constants of 2008.
enum class ThreefishVersion { v1_3, v1_1 };

struct ThreefishConstants {
  static constexpr std::size_t rounds = 72;
  static constexpr std::size_t subkeys = rounds / 4 + 1;

  std::size_t words;
  std::vector<std::size_t> permutation;       // after a round, word i is the old permutation[i]
  std::array<std::vector<int>, 8> rotations;  // by round mod 8, then by MIX
  std::uint64_t parity;
};

// `words` is 4 or 8.
inline ThreefishConstants threefish_constants(std::size_t words,
                                              ThreefishVersion version = ThreefishVersion::v1_3) {
  using Rotations = std::array<std::vector<int>, 8>;
  // clang-format off
  const Rotations narrow{{
      {14, 16}, {52, 57}, {23, 40}, { 5, 37}, {25, 33}, {46, 12}, {58, 22}, {32, 32}}};
  const Rotations narrow_2008{{
      { 5, 56}, {36, 28}, {13, 46}, {58, 44}, {26, 20}, {53, 35}, {11, 42}, {59, 50}}};
  const Rotations wide{{
      {46, 36, 19, 37}, {33, 27, 14, 42}, {17, 49, 36, 39}, {44,  9, 54, 56},
      {39, 30, 34, 24}, {13, 50, 10, 17}, {25, 29, 39, 43}, { 8, 35, 56, 22}}};
  const Rotations wide_2008{{
      {38, 30, 50, 53}, {48, 20, 43, 31}, {34, 14, 15, 27}, {26, 12, 58,  7},
      {33, 49,  8, 42}, {39, 27, 41, 14}, {29, 26, 11,  9}, {33, 51, 39, 35}}};
  // clang-format on
  const bool of_2008 = version == ThreefishVersion::v1_1;
  const std::uint64_t parity = of_2008 ? 0x5555555555555555 : 0x1BD11BDAA9FC1A22;
  if (words == 4) return {4, {0, 3, 2, 1}, of_2008 ? narrow_2008 : narrow, parity};
  return {8, {2, 1, 4, 7, 6, 5, 0, 3}, of_2008 ? wide_2008 : wide, parity};
}

}  // namespace roundfold::generators
