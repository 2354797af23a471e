// Words from and to bytes, at any alignment.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <initializer_list>

namespace roundfold::cpu {

// Between a word and its little-endian image, either way.
inline std::uint64_t little_endian(std::uint64_t word) {
  return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

inline std::uint32_t little_endian(std::uint32_t word) {
  return std::endian::native == std::endian::little ? word : __builtin_bswap32(word);
}

template <typename Word = std::uint64_t>
Word load_little_endian(const std::uint8_t* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return little_endian(word);
}

inline void store_little_endian(std::uint64_t word, std::uint8_t* bytes) {
  word = little_endian(word);
  std::memcpy(bytes, &word, sizeof word);
}

inline std::uint64_t load_big_endian(const std::uint8_t* bytes) {
  return __builtin_bswap64(load_little_endian(bytes));
}

inline void store_big_endian(std::uint64_t word, std::uint8_t* bytes) {
  store_little_endian(__builtin_bswap64(word), bytes);
}

// These two move the low 1 to 8 bytes of a word. They cover them with a few pieces that may
// overlap, since a copy of variable length would be a call.
inline std::uint64_t load_little_endian(const std::uint8_t* bytes, std::size_t length) {
  if (length == 8) return load_little_endian(bytes);
  const auto byte = [&](std::size_t i) { return std::uint64_t{bytes[i]} << (8 * i); };
  if (length < 4) return byte(0) | byte(length / 2) | byte(length - 1);
  const auto four = [&](std::size_t i) {
    return std::uint64_t{load_little_endian<std::uint32_t>(bytes + i)} << (8 * i);
  };
  return four(0) | four(length - 4);
}

inline void store_little_endian(std::uint64_t word, std::uint8_t* bytes, std::size_t length) {
  if (length == 8) return store_little_endian(word, bytes);
  if (length < 4) {
    for (const std::size_t i : {std::size_t{0}, length / 2, length - 1}) {
      bytes[i] = static_cast<std::uint8_t>(word >> (8 * i));
    }
    return;
  }
  for (const std::size_t i : {std::size_t{0}, length - 4}) {
    const std::uint32_t piece = little_endian(static_cast<std::uint32_t>(word >> (8 * i)));
    std::memcpy(bytes + i, &piece, sizeof piece);
  }
}

}  // namespace roundfold::cpu
