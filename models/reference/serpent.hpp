// Serpent as its AES submission defines it, in the bitslice form, with every step exposed. Bytes
// are in the order of NESSIE and the common libraries. Written for reading.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>

namespace roundfold::serpent {

inline constexpr std::size_t rounds = 32;
inline constexpr std::size_t block_bytes = 16;
inline constexpr std::size_t most_key_bytes = 32;
inline constexpr std::uint32_t golden_ratio = 0x9E3779B9;

using Block = std::array<std::uint32_t, 4>;
using Prekeys = std::array<std::uint32_t, 8>;  // eight consecutive words, oldest first
using Subkeys = std::array<Block, rounds + 1>;
using Sbox = std::array<std::uint8_t, 16>;

// clang-format off
inline constexpr std::array<Sbox, 8> sboxes{{
    { 3,  8, 15,  1, 10,  6,  5, 11, 14, 13,  4,  2,  7,  0,  9, 12},
    {15, 12,  2,  7,  9,  0,  5, 10,  1, 11, 14,  8,  6, 13,  3,  4},
    { 8,  6,  7,  9,  3, 12, 10, 15, 13,  1, 14,  4,  0, 11,  5,  2},
    { 0, 15, 11,  8, 12,  9,  6,  3, 13,  1,  2,  4, 10,  7,  5, 14},
    { 1, 15,  8,  3, 12,  0, 11,  6,  2,  5,  4, 10,  9, 14,  7, 13},
    {15,  5,  2, 11,  4, 10,  9, 12,  0,  3, 14,  8, 13,  6,  7,  1},
    { 7,  2, 12,  5,  8,  4,  6, 11, 14,  9,  1, 15, 13,  3, 10,  0},
    { 1, 13, 15,  0, 14,  8,  2, 11,  7,  4, 12, 10,  9,  3,  5,  6}}};
// clang-format on

// S-box number `box`, modulo 8, on each of the 32 columns.
Block substitute(const Block& x, std::size_t box);
Block inverse_substitute(const Block& x, std::size_t box);

constexpr Block linear(Block x) {
  x[0] = std::rotl(x[0], 13);
  x[2] = std::rotl(x[2], 3);
  x[1] = std::rotl(x[1] ^ x[0] ^ x[2], 1);
  x[3] = std::rotl(x[3] ^ x[2] ^ (x[0] << 3), 7);
  x[0] = std::rotl(x[0] ^ x[1] ^ x[3], 5);
  x[2] = std::rotl(x[2] ^ x[3] ^ (x[1] << 7), 22);
  return x;
}

constexpr Block inverse_linear(Block x) {
  x[2] = std::rotr(x[2], 22) ^ x[3] ^ (x[1] << 7);
  x[0] = std::rotr(x[0], 5) ^ x[1] ^ x[3];
  x[3] = std::rotr(x[3], 7) ^ x[2] ^ (x[0] << 3);
  x[1] = std::rotr(x[1], 1) ^ x[0] ^ x[2];
  x[2] = std::rotr(x[2], 3);
  x[0] = std::rotr(x[0], 13);
  return x;
}

constexpr Block mix_key(Block x, const Block& subkey) {
  for (std::size_t j = 0; j < 4; ++j) x[j] ^= subkey[j];
  return x;
}

// Round `number`, counted from 0. The last has a second subkey in place of the linear transform.
inline Block round(const Block& x, const Subkeys& subkeys, std::size_t number) {
  const Block substituted = substitute(mix_key(x, subkeys[number]), number);
  return number == rounds - 1 ? mix_key(substituted, subkeys[rounds]) : linear(substituted);
}

inline Block inverse_round(const Block& x, const Subkeys& subkeys, std::size_t number) {
  const Block substituted = number == rounds - 1 ? mix_key(x, subkeys[rounds]) : inverse_linear(x);
  return mix_key(inverse_substitute(substituted, number), subkeys[number]);
}

template <std::size_t Words = 4>
constexpr std::array<std::uint32_t, Words> load_little_endian(std::span<const std::uint8_t> bytes) {
  std::array<std::uint32_t, Words> words{};
  for (std::size_t i = 0; i < 4 * Words; ++i) {
    words[i / 4] |= std::uint32_t{bytes[i]} << (8 * (i % 4));
  }
  return words;
}

constexpr void store_little_endian(const Block& words, std::span<std::uint8_t> bytes) {
  for (std::size_t i = 0; i < block_bytes; ++i) {
    bytes[i] = static_cast<std::uint8_t>(words[i / 4] >> (8 * (i % 4)));
  }
}

// The words w[-8] to w[-1]: the key, and a single 1 bit after one that is short.
constexpr Prekeys padded_key(std::span<const std::uint8_t> key) {
  if (key.empty() || key.size() > most_key_bytes) {
    throw std::invalid_argument("a Serpent key has 1 to 32 bytes");
  }
  std::array<std::uint8_t, most_key_bytes> bytes{};
  std::ranges::copy(key, bytes.begin());
  if (key.size() < most_key_bytes) bytes[key.size()] = 1;
  return load_little_endian<8>(bytes);
}

// From w[i-8] to w[i-1], one word on.
constexpr Prekeys next_prekeys(const Prekeys& w, std::uint32_t i) {
  const std::uint32_t word = std::rotl(w[0] ^ w[3] ^ w[5] ^ w[7] ^ golden_ratio ^ i, 11);
  return {w[1], w[2], w[3], w[4], w[5], w[6], w[7], word};
}

// From w[i-7] to w[i], one word back.
constexpr Prekeys previous_prekeys(const Prekeys& w, std::uint32_t i) {
  const std::uint32_t word = std::rotr(w[7], 11) ^ w[2] ^ w[4] ^ w[6] ^ golden_ratio ^ i;
  return {word, w[0], w[1], w[2], w[3], w[4], w[5], w[6]};
}

constexpr std::size_t key_box(std::size_t number) { return (11 - number % 8) % 8; }

// Subkey `number`, from w[4 * number] and the three words after it.
inline Block subkey_from_prekeys(const Block& words, std::size_t number) {
  return substitute(words, key_box(number));
}

inline Subkeys expand_key(std::span<const std::uint8_t> key) {
  Prekeys w = padded_key(key);
  Subkeys subkeys{};
  for (std::uint32_t number = 0; number <= rounds; ++number) {
    for (std::uint32_t j = 0; j < 4; ++j) w = next_prekeys(w, 4 * number + j);
    subkeys[number] = subkey_from_prekeys({w[4], w[5], w[6], w[7]}, number);
  }
  return subkeys;
}

inline Block encrypt(const Subkeys& subkeys, Block x) {
  for (std::size_t r = 0; r < rounds; ++r) x = round(x, subkeys, r);
  return x;
}

inline Block decrypt(const Subkeys& subkeys, Block x) {
  for (std::size_t r = rounds; r-- > 0;) x = inverse_round(x, subkeys, r);
  return x;
}

}  // namespace roundfold::serpent
