#include "app/integrate/offload/break_even.hpp"

#include <algorithm>
#include <cmath>

namespace roundfold::offload {
namespace {

// Lines that are all but parallel would meet beyond what an integer holds.
constexpr double most_extrapolated_blocks = 1e15;

// Adds the two sizes, a block apart, between which the winner changes.
void add_edge(std::vector<Point>& points, const Point& next, std::uint64_t block_bytes,
              const Measure& measure) {
  Point low = points.back();
  Point high = next;
  while (high.bytes - low.bytes > block_bytes) {
    const Point middle = measure((low.bytes + high.bytes) / block_bytes / 2 * block_bytes);
    (middle.wins() == low.wins() ? low : high) = middle;
  }
  if (low.bytes != points.back().bytes) points.push_back(low);
  if (high.bytes != next.bytes) points.push_back(high);
}

std::vector<Range> ranges_of(const std::vector<Point>& points) {
  std::vector<Range> wins;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool won_before = i > 0 && points[i - 1].wins();
    if (points[i].wins() && !won_before) wins.push_back({points[i].bytes});
    if (!points[i].wins() && won_before) wins.back().to_bytes = points[i - 1].bytes;
  }
  return wins;
}

void extrapolate(Comparison& comparison, std::uint64_t block_bytes) {
  const Point& last = comparison.points.back();
  const double gain_per_block =
      static_cast<double>(block_bytes) *
      (comparison.software_ns_per_byte - comparison.accelerator_ns_per_byte);
  if (last.wins() ? gain_per_block >= 0 : gain_per_block <= 0) return;

  const double blocks_to_tie = std::min(-last.lead_ns() / gain_per_block, most_extrapolated_blocks);
  const auto size_after = [&](double blocks) {
    return last.bytes + block_bytes * static_cast<std::uint64_t>(blocks);
  };
  if (last.wins()) {
    comparison.wins.back().to_bytes = size_after(std::ceil(blocks_to_tie) - 1);
  } else {
    comparison.wins.push_back({size_after(std::floor(blocks_to_tie) + 1)});
  }
  comparison.extrapolated = true;
}

}  // namespace

std::optional<std::uint64_t> Comparison::break_even_bytes() const {
  if (wins.empty() || wins.back().to_bytes) return std::nullopt;
  return wins.back().from_bytes;
}

Comparison compare(std::uint64_t block_bytes, std::uint64_t most_bytes, const Measure& measure) {
  Comparison comparison;
  comparison.points.push_back(measure(block_bytes));
  for (std::uint64_t bytes = 2 * block_bytes; bytes <= most_bytes; bytes *= 2) {
    const Point half = comparison.points.back();
    const Point whole = measure(bytes);
    if (whole.wins() != half.wins()) add_edge(comparison.points, whole, block_bytes, measure);
    comparison.points.push_back(whole);

    const auto step = static_cast<double>(half.bytes);
    comparison.accelerator_ns_per_byte = (whole.accelerator_ns - half.accelerator_ns) / step;
    comparison.software_ns_per_byte = (whole.software_ns - half.software_ns) / step;
  }
  comparison.wins = ranges_of(comparison.points);
  extrapolate(comparison, block_bytes);
  return comparison;
}

}  // namespace roundfold::offload
