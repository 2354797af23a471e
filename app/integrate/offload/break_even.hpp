// Finds the sizes of message at which the accelerator is the faster.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace roundfold::offload {

struct Point {
  std::uint64_t bytes = 0;
  double accelerator_ns = 0;
  double software_ns = 0;
  std::uint64_t core_clocks = 0;
  std::uint64_t accesses = 0;

  [[nodiscard]] double lead_ns() const { return software_ns - accelerator_ns; }
  [[nodiscard]] bool wins() const { return lead_ns() > 0; }
};

// Both ends are sizes at which it wins.
struct Range {
  std::uint64_t from_bytes;
  std::optional<std::uint64_t> to_bytes{};  // nothing, if there is no end

  bool operator==(const Range&) const = default;
};

struct Comparison {
  std::vector<Point> points;  // smallest first
  std::vector<Range> wins;
  bool extrapolated = false;  // the last change of winner is beyond the points

  // Between the two largest of the sizes that double.
  double accelerator_ns_per_byte = 0;
  double software_ns_per_byte = 0;

  // From which it wins at every size, if there is one.
  [[nodiscard]] std::optional<std::uint64_t> break_even_bytes() const;
};

using Measure = std::function<Point(std::uint64_t bytes)>;

// Doubles the size from one block, and bisects each change of winner down to a block. Beyond
// `most_bytes`, which must hold two blocks, both times are taken to be straight lines.
Comparison compare(std::uint64_t block_bytes, std::uint64_t most_bytes, const Measure& measure);

}  // namespace roundfold::offload
