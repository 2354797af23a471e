// The random numbers of all stimulus. A seed gives the same ones on any machine.
#pragma once

#include <cstdint>

#include "support/text.hpp"

namespace roundfold {

// SplitMix64. The bench draws several numbers a clock, and std::mt19937_64 slows it measurably.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_(seed) {}

  std::uint64_t operator()() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }

 private:
  std::uint64_t state_;
};

Bytes uniform_bytes(std::size_t size, Random& random);

// Random bytes, in which now and then a word is all zeros or all ones, to stress carries.
Bytes random_bytes(std::size_t size, Random& random);

// Half are within a byte of a block's end, or empty, since that is where padding goes wrong.
std::size_t random_length(std::size_t block_bytes, Random& random);

}  // namespace roundfold
