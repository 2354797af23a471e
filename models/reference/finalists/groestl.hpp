// The two layers that Grøstl's security argument rests on. The hash's tables are made from these.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace roundfold::finalists::groestl {

using Column = std::array<std::uint8_t, 8>;

// In the field of AES.
constexpr std::uint8_t multiply(std::uint8_t a, std::uint8_t b) {
  unsigned product = 0;
  for (unsigned doubled = a; b != 0; b >>= 1) {
    if ((b & 1) != 0) product ^= doubled;
    doubled = doubled << 1 ^ (doubled >= 0x80 ? 0x11B : 0);
  }
  return static_cast<std::uint8_t>(product);
}

// The 254th power, so that 0 stays 0.
constexpr std::uint8_t invert(std::uint8_t a) {
  std::uint8_t inverse = 1;
  for (int i = 0; i < 7; ++i) {
    a = multiply(a, a);
    inverse = multiply(inverse, a);
  }
  return inverse;
}

// The S-box of AES.
constexpr std::uint8_t substitute(std::uint8_t byte) {
  const std::uint8_t u = invert(byte);
  return u ^ std::rotl(u, 1) ^ std::rotl(u, 2) ^ std::rotl(u, 3) ^ std::rotl(u, 4) ^ 0x63;
}

constexpr Column mix_bytes(const Column& column) {
  constexpr Column first_row{2, 2, 3, 4, 5, 3, 5, 7};
  Column mixed{};
  for (std::size_t i = 0; i < 8; ++i) {
    for (std::size_t k = 0; k < 8; ++k) mixed[i] ^= multiply(first_row[(k - i) % 8], column[k]);
  }
  return mixed;
}

}  // namespace roundfold::finalists::groestl
