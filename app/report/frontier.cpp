#include "app/report/frontier.hpp"

#include <algorithm>
#include <map>

namespace roundfold {
namespace {

struct Merit {
  std::int64_t logic_cells;
  std::int64_t brams;
  double throughput_mbps;

  bool operator==(const Merit&) const = default;

  [[nodiscard]] bool beats(const Merit& other) const {
    return logic_cells <= other.logic_cells && brams <= other.brams &&
           throughput_mbps >= other.throughput_mbps && *this != other;
  }
};

Merit merit_of(const Row& row) {
  return {row.logic_cells.value_or(0), row.brams.value_or(0), row.throughput_mbps.value_or(0)};
}

}  // namespace

bool is_plotted(const Row& row) {
  return row.status == status::routed && row.logic_cells > 0 && row.throughput_mbps > 0;
}

std::vector<bool> find_frontier(const Rows& rows) {
  std::map<std::pair<std::string, Row::Text>, std::vector<Merit>> rivals;
  for (const Row& row : rows) {
    if (is_plotted(row)) rivals[{row.algorithm, row.device}].push_back(merit_of(row));
  }
  std::vector<bool> on_frontier;
  for (const Row& row : rows) {
    const auto beats_it = [&](const Merit& rival) { return rival.beats(merit_of(row)); };
    on_frontier.push_back(is_plotted(row) &&
                          std::ranges::none_of(rivals[{row.algorithm, row.device}], beats_it));
  }
  return on_frontier;
}

}  // namespace roundfold
