// The random numbers of all stimulus. A seed gives the same ones on any machine.
#pragma once

#include <cstdint>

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

}  // namespace roundfold
