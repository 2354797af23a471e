// Parts of a data port's value.
#pragma once

#include "models/cycle/core.hpp"

namespace roundfold {

inline std::uint32_t word32_of(const Beat& beat, std::size_t index) {
  return static_cast<std::uint32_t>(beat[index / 2] >> (32 * (index % 2)));
}

inline void set_word32(Beat& beat, std::size_t index, std::uint32_t word) {
  beat[index / 2] ^= std::uint64_t{word32_of(beat, index) ^ word} << (32 * (index % 2));
}

inline Beat cut_to_width(Beat beat, std::size_t bits) {
  for (std::size_t index = bits / 64; index < beat.size(); ++index) {
    beat[index] &= index == bits / 64 ? (std::uint64_t{1} << bits % 64) - 1 : 0;
  }
  return beat;
}

}  // namespace roundfold
