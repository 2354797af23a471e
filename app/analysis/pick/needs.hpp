// What a user asks of an implementation, and how a row falls short of it.
#pragma once

#include <optional>
#include <vector>

#include "app/measure/describe.hpp"

namespace roundfold::pick {

struct Needs {
  using Limit = std::optional<std::uint64_t>;

  std::string algorithm;
  std::string device{};  // any, if empty
  Limit block_bits{};

  Limit max_luts{};
  Limit max_cells{};
  Limit max_brams{};

  Limit max_flash{};
  Limit max_ram{};

  std::optional<double> min_mbps{};
  bool single_stream = false;
  bool decrypt = false;
  bool accepts_unmasked = false;

  [[nodiscard]] bool limits_hardware() const { return max_luts || max_cells || max_brams; }
  [[nodiscard]] bool limits_mcu() const { return max_flash || max_ram; }

  // The throughput that counts.
  [[nodiscard]] Row::Real mbps_of(const Row& row) const {
    return single_stream ? own_chained_mbps(row) : row.throughput_mbps;
  }
};

struct Miss {
  std::string text;
  double factor;  // how many times too large or too slow, so above 1
};

// Each limit on size applies only to its own kind of row.
std::vector<Miss> misses_of(const Row& row, const Needs& needs);

}  // namespace roundfold::pick
