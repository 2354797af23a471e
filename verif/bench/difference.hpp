// The first thing that a simulated core got wrong.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "support/error.hpp"

namespace roundfold {

struct Difference {
  std::uint64_t cycle = 0;
  std::string context;  // may be empty
  std::string signal;
  std::string expected_from;  // who says so: "model", "reference", "protocol" or "assertion"
  std::string expected;
  std::string actual;
};

// Narrows two unequal little-endian values to the first 64-bit word in which they differ.
Difference first_difference(const std::string& signal, const std::string& expected_from,
                            std::span<const std::uint8_t> expected,
                            std::span<const std::uint8_t> actual);

class DifferenceFound : public CheckFailure {
 public:
  explicit DifferenceFound(Difference found);
  Difference difference;
};

}  // namespace roundfold
