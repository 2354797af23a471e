// The orders in which HPC-Extended's three passes visit the words from the ninth on.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace roundfold::cpu {

// The smallest primitive binary polynomial of each degree from 4 to 31, less its leading term.
inline constexpr std::array<std::uint8_t, 28> hpc_polynomials{
    0x03, 0x05, 0x03, 0x03, 0x1D, 0x11, 0x09, 0x05, 0x53, 0x1B, 0x2B, 0x03, 0x2D, 0x09,
    0x27, 0x27, 0x09, 0x05, 0x03, 0x21, 0x1B, 0x09, 0x47, 0x27, 0x09, 0x05, 0x53, 0x09};

// Backward for decryption. Each order is a cycle, so both directions start from the same index.
template <typename Context>
class HpcOrder {
 public:
  constexpr HpcOrder(std::size_t pass, std::size_t words)
      : pass_(pass),
        words_(static_cast<std::uint32_t>(words)),
        degree_(static_cast<std::uint32_t>(std::bit_width(words - 1))),
        index_(pass == 0 ? (Context::decrypt ? words_ : 7) : pass == 2) {}

  // Writes the next `count` indices.
  constexpr void take(std::uint32_t* indices, std::size_t count) {
    constexpr bool back = Context::decrypt;
    constexpr std::uint32_t inverse_of_5 = 0xCCCCCCCD;
    const std::uint32_t size = std::uint32_t{1} << degree_;
    const std::uint32_t polynomial = size + hpc_polynomials[degree_ - 4];
    const auto fill = [&](auto next) {
      // Up to half of the terms are outside the block. A branch could not guess which.
      std::uint32_t term = index_;
      for (std::size_t found = 0; found < count;) {
        term = next(term);
        const std::uint32_t index = term & (size - 1);
        indices[found] = index;
        found += index - 8 < words_ - 8 ? 1 : 0;
      }
      index_ = term;
    };

    if (pass_ == 0) {
      fill([](std::uint32_t q) { return back ? q - 1 : q + 1; });
    } else if (pass_ == 1) {
      fill([](std::uint32_t q) { return back ? (q - 1) * inverse_of_5 : 5 * q + 1; });
    } else if (back) {
      fill([&](std::uint32_t q) { return (q >> 1) ^ (-(q & 1) & (polynomial >> 1)); });
    } else {
      fill([&](std::uint32_t q) { return (q << 1) ^ (-(q >> (degree_ - 1)) & polynomial); });
    }
  }

 private:
  std::size_t pass_;
  std::uint32_t words_;
  std::uint32_t degree_;
  std::uint32_t index_;
};

}  // namespace roundfold::cpu
