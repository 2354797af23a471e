// The chain of steps in the wide Threefish and Skein cores: an injection, four rounds, and so on.
#pragma once

#include <cstddef>

namespace roundfold::threefish {

constexpr bool is_injection(std::size_t step) { return step % 5 == 0; }
constexpr std::size_t rounds_before(std::size_t step) { return step - (step + 4) / 5; }

// Whether place `n`, of 1 to `total`, is among `count` evenly spread ones that end with the last.
constexpr bool spread(std::size_t n, std::size_t count, std::size_t total) {
  return n * count / total != (n - 1) * count / total;
}

}  // namespace roundfold::threefish
