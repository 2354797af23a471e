// Words from and to little-endian bytes, at any alignment.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace roundfold::cpu {

inline std::uint64_t load_little_endian(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

inline void store_little_endian(std::uint64_t word, std::uint8_t* bytes) {
  if (std::endian::native != std::endian::little) word = __builtin_bswap64(word);
  std::memcpy(bytes, &word, sizeof word);
}

}  // namespace roundfold::cpu
