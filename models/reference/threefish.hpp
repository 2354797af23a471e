// Threefish as Skein 1.3, section 3.3, defines it, with every step exposed. Written for reading.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace roundfold::threefish {

// Version 1.1 has the constants of 2008: other rotations and another key parity.
enum class Revision { v1_3, v1_1 };

template <std::size_t Words>
using Block = std::array<std::uint64_t, Words>;
using Tweak = Block<2>;

using Rotations = std::array<std::array<int, 8>, 8>;  // by round mod 8, then by MIX

template <std::size_t Words>
struct Constants;

// clang-format off
template <>
struct Constants<4> {
  static constexpr std::size_t rounds = 72;
  static constexpr std::array<std::size_t, 4> permutation{0, 3, 2, 1};
  static constexpr Rotations rotations_1_3{{
      {14, 16}, {52, 57}, {23, 40}, { 5, 37}, {25, 33}, {46, 12}, {58, 22}, {32, 32}}};
  static constexpr Rotations rotations_1_1{{
      { 5, 56}, {36, 28}, {13, 46}, {58, 44}, {26, 20}, {53, 35}, {11, 42}, {59, 50}}};
};

template <>
struct Constants<8> {
  static constexpr std::size_t rounds = 72;
  static constexpr std::array<std::size_t, 8> permutation{2, 1, 4, 7, 6, 5, 0, 3};
  static constexpr Rotations rotations_1_3{{
      {46, 36, 19, 37}, {33, 27, 14, 42}, {17, 49, 36, 39}, {44,  9, 54, 56},
      {39, 30, 34, 24}, {13, 50, 10, 17}, {25, 29, 39, 43}, { 8, 35, 56, 22}}};
  static constexpr Rotations rotations_1_1{{
      {38, 30, 50, 53}, {48, 20, 43, 31}, {34, 14, 15, 27}, {26, 12, 58,  7},
      {33, 49,  8, 42}, {39, 27, 41, 14}, {29, 26, 11,  9}, {33, 51, 39, 35}}};
};

template <>
struct Constants<16> {
  static constexpr std::size_t rounds = 80;
  static constexpr std::array<std::size_t, 16> permutation{
      0, 9, 2, 13, 6, 11, 4, 15, 10, 7, 12, 3, 14, 5, 8, 1};
  static constexpr Rotations rotations_1_3{{
      {24, 13,  8, 47,  8, 17, 22, 37}, {38, 19, 10, 55, 49, 18, 23, 52},
      {33,  4, 51, 13, 34, 41, 59, 17}, { 5, 20, 48, 41, 47, 28, 16, 25},
      {41,  9, 37, 31, 12, 47, 44, 30}, {16, 34, 56, 51,  4, 53, 42, 41},
      {31, 44, 47, 46, 19, 42, 44, 25}, { 9, 48, 35, 52, 23, 31, 37, 20}}};
  static constexpr Rotations rotations_1_1{{
      {55, 43, 37, 40, 16, 22, 38, 12}, {25, 25, 46, 13, 14, 13, 52, 57},
      {33,  8, 18, 57, 21, 12, 32, 54}, {34, 43, 25, 60, 44,  9, 59, 34},
      {28,  7, 47, 48, 51,  9, 35, 41}, {17,  6, 18, 25, 43, 42, 40, 15},
      {58,  7, 32, 45, 19, 18,  2, 56}, {47, 49, 27, 58, 37, 48, 53, 56}}};
};
// clang-format on

constexpr std::uint64_t key_parity(Revision revision = Revision::v1_3) {
  return revision == Revision::v1_3 ? 0x1BD11BDAA9FC1A22 : 0x5555555555555555;
}

template <std::size_t Words>
constexpr int rotation(std::size_t round, std::size_t pair, Revision revision) {
  const Rotations& table = revision == Revision::v1_3 ? Constants<Words>::rotations_1_3
                                                      : Constants<Words>::rotations_1_1;
  return table[round % 8][pair];
}

struct WordPair {
  std::uint64_t first;
  std::uint64_t second;
};

// Section 3.3.1.
constexpr WordPair mix(WordPair x, int rotation) {
  const std::uint64_t sum = x.first + x.second;
  return {sum, std::rotl(x.second, rotation) ^ sum};
}

constexpr WordPair unmix(WordPair y, int rotation) {
  const std::uint64_t second = std::rotr(y.second ^ y.first, rotation);
  return {y.first - second, second};
}

// Round `number`, counted from 0: the MIXes and then the permutation, without any subkey.
template <std::size_t Words>
constexpr Block<Words> round(const Block<Words>& state, std::size_t number,
                             Revision revision = Revision::v1_3) {
  Block<Words> mixed{};
  for (std::size_t j = 0; j < Words / 2; ++j) {
    const WordPair y = mix({state[2 * j], state[2 * j + 1]}, rotation<Words>(number, j, revision));
    mixed[2 * j] = y.first;
    mixed[2 * j + 1] = y.second;
  }
  Block<Words> permuted{};
  for (std::size_t i = 0; i < Words; ++i) permuted[i] = mixed[Constants<Words>::permutation[i]];
  return permuted;
}

template <std::size_t Words>
constexpr Block<Words> inverse_round(const Block<Words>& state, std::size_t number,
                                     Revision revision = Revision::v1_3) {
  Block<Words> words{};
  for (std::size_t i = 0; i < Words; ++i) words[Constants<Words>::permutation[i]] = state[i];
  for (std::size_t j = 0; j < Words / 2; ++j) {
    const WordPair x =
        unmix({words[2 * j], words[2 * j + 1]}, rotation<Words>(number, j, revision));
    words[2 * j] = x.first;
    words[2 * j + 1] = x.second;
  }
  return words;
}

// Section 3.3.2. Extends a key or tweak by a word that makes the xor of all equal `parity`, and
// returns the words from `start` on, wrapping round.
template <std::size_t Words>
constexpr Block<Words> window(const Block<Words>& words, std::uint64_t parity, std::size_t start) {
  Block<Words + 1> extended{};
  extended[Words] = parity;
  for (std::size_t i = 0; i < Words; ++i) {
    extended[i] = words[i];
    extended[Words] ^= words[i];
  }
  Block<Words> result{};
  std::size_t next = start % (Words + 1);
  for (std::uint64_t& word : result) {
    word = extended[next];
    next = next == Words ? 0 : next + 1;
  }
  return result;
}

// Subkey `number`, from the windows of key and tweak that start at that number.
template <std::size_t Words>
constexpr Block<Words> subkey_from_windows(Block<Words> key, const Tweak& tweak,
                                           std::size_t number) {
  key[Words - 3] += tweak[0];
  key[Words - 2] += tweak[1];
  key[Words - 1] += number;
  return key;
}

template <std::size_t Words>
constexpr Block<Words> subkey(const Block<Words>& key, const Tweak& tweak, std::size_t number,
                              Revision revision = Revision::v1_3) {
  return subkey_from_windows(window(key, key_parity(revision), number), window(tweak, 0, number),
                             number);
}

template <std::size_t Words>
constexpr Block<Words> add_subkey(Block<Words> state, const Block<Words>& subkey) {
  for (std::size_t i = 0; i < Words; ++i) state[i] += subkey[i];
  return state;
}

template <std::size_t Words>
constexpr Block<Words> subtract_subkey(Block<Words> state, const Block<Words>& subkey) {
  for (std::size_t i = 0; i < Words; ++i) state[i] -= subkey[i];
  return state;
}

template <std::size_t Words>
constexpr Block<Words> encrypt(const Block<Words>& key, const Tweak& tweak, Block<Words> state,
                               Revision revision = Revision::v1_3) {
  constexpr std::size_t rounds = Constants<Words>::rounds;
  for (std::size_t r = 0; r < rounds; ++r) {
    if (r % 4 == 0) state = add_subkey(state, subkey(key, tweak, r / 4, revision));
    state = round(state, r, revision);
  }
  return add_subkey(state, subkey(key, tweak, rounds / 4, revision));
}

template <std::size_t Words>
constexpr Block<Words> decrypt(const Block<Words>& key, const Tweak& tweak, Block<Words> state,
                               Revision revision = Revision::v1_3) {
  constexpr std::size_t rounds = Constants<Words>::rounds;
  state = subtract_subkey(state, subkey(key, tweak, rounds / 4, revision));
  for (std::size_t r = rounds; r-- > 0;) {
    state = inverse_round(state, r, revision);
    if (r % 4 == 0) state = subtract_subkey(state, subkey(key, tweak, r / 4, revision));
  }
  return state;
}

template <std::size_t Words>
constexpr Block<Words> load_little_endian(std::span<const std::uint8_t> bytes) {
  Block<Words> words{};
  for (std::size_t i = 0; i < 8 * Words; ++i) {
    words[i / 8] |= std::uint64_t{bytes[i]} << (8 * (i % 8));
  }
  return words;
}

template <std::size_t Words>
constexpr void store_little_endian(const Block<Words>& words, std::span<std::uint8_t> bytes) {
  for (std::size_t i = 0; i < 8 * Words; ++i) {
    bytes[i] = static_cast<std::uint8_t>(words[i / 8] >> (8 * (i % 8)));
  }
}

}  // namespace roundfold::threefish
