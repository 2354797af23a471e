#include "app/report/first_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "app/report/best.hpp"
#include "app/report/letters.hpp"
#include "support/template.hpp"

namespace roundfold {
namespace {

struct Goal {
  const char* name;
  std::size_t PlatformBest::*row;
};

constexpr std::array goals{Goal{"fastest", &PlatformBest::fastest},
                           Goal{"per cell", &PlatformBest::best_per_cell},
                           Goal{"smallest", &PlatformBest::smallest}};

// Twice as many as we route for.
constexpr std::size_t most_devices = 8;
constexpr std::size_t longest_name = 64;

class FirstScreen {
 public:
  FirstScreen(const Rows& rows, const std::vector<WorkloadBest>& workloads) : rows_(rows) {
    for (const WorkloadBest& workload : workloads) {
      for (const PlatformBest& platform : workload.platforms) {
        if (platform.kind != RowKind::fpga) {
          has_software_ = true;
        } else if (devices_.size() < most_devices) {
          devices_.insert(platform.name);
        }
      }
    }
  }

  [[nodiscard]] Json head() const {
    return {
        {"has_software", has_software_}, {"has_cores", !devices_.empty()}, {"devices", devices_}};
  }

  [[nodiscard]] Json body(const WorkloadBest& workload) const {
    const std::vector<std::size_t> software = best_software(workload);
    const bool has_cores = workload.platforms.back().kind == RowKind::fpga;
    const std::size_t lines = std::max(software.size(), has_cores ? goals.size() : 0);
    const std::size_t winner =
        std::ranges::max(workload.platforms, {}, [&](const PlatformBest& platform) {
          return rows_[platform.fastest].throughput_mbps;
        }).fastest;

    Json values = Json::array();
    for (std::size_t line = 0; line < lines; ++line) {
      Json cells = Json::array();
      if (line < software.size()) {
        cells.push_back(choice(software[line], winner));
      } else if (has_software_) {
        cells.push_back({{"blank", 2}});
      }
      if (!devices_.empty()) add_cores(cells, workload, has_cores ? line : goals.size(), winner);
      values.push_back({{"cells", cells}});
    }
    values[0]["heading"] = {{"name", workload.name}, {"span", lines}};
    return {{"lines", values}};
  }

 private:
  // The fastest on a CPU, and on each kind of 8-bit processor, fastest first.
  [[nodiscard]] std::vector<std::size_t> best_software(const WorkloadBest& workload) const {
    std::vector<std::size_t> best;
    std::set<std::string> seen;
    for (auto platform = workload.platforms.rbegin(); platform != workload.platforms.rend();
         ++platform) {
      if (platform->kind == RowKind::fpga) continue;
      const bool is_cpu = platform->kind == RowKind::cpu;
      if (seen.insert(is_cpu ? "" : platform_of(rows_[platform->fastest])).second) {
        best.push_back(platform->fastest);
      }
    }
    return best;
  }

  // A core that meets several goals in a row spans their lines.
  void add_cores(Json& cells, const WorkloadBest& workload, std::size_t line,
                 std::size_t winner) const {
    const bool has_goal = line < goals.size();
    cells.push_back({{"goal", has_goal ? goals.at(line).name : ""}});
    for (const auto& device : devices_) {
      const auto platform = std::ranges::find(workload.platforms, device, &PlatformBest::name);
      if (!has_goal || platform == workload.platforms.end()) {
        cells.push_back({{"blank", 3}});
        continue;
      }
      const auto row_on = [&](std::size_t any_line) { return (*platform).*goals.at(any_line).row; };
      const std::size_t row = row_on(line);
      if (line > 0 && row_on(line - 1) == row) continue;
      std::size_t span = 1;
      while (line + span < goals.size() && row_on(line + span) == row) ++span;
      cells.push_back(choice(row, winner, span));
    }
  }

  [[nodiscard]] Json choice(std::size_t i, std::size_t winner, std::size_t span = 1) const {
    const Row& row = rows_[i];
    std::string name = shortened(variant_of(row), longest_name);
    if (row.clock_mhz) name += fmt::format(", {:g} MHz", *row.clock_mhz);
    Json values = {{"row", i + 1},
                   {"name", name},
                   {"stale_mark", stale_mark(row)},
                   {"speed", readable(row.throughput_mbps.value_or(0))},
                   {"is_winner", i == winner}};
    if (!row.design) return {{"software", values}};

    // The name may be broken after each comma.
    const auto parts = split(name, ',');
    values["name_parts"] = Strings(parts.begin(), parts.end() - 1);
    values["name_end"] = parts.back();
    values["span"] = span;
    values["area"] = readable(static_cast<double>(row.logic_cells.value_or(0)));
    if (row.brams > 0) values["rams"] = *row.brams;
    return {{"core", values}};
  }

  const Rows& rows_;
  std::set<std::string> devices_;
  bool has_software_ = false;
};

}  // namespace

std::string first_screen_html(const Rows& rows) {
  const std::vector<WorkloadBest> workloads = find_best(rows);
  const FirstScreen screen(rows, workloads);
  Json best = screen.head();
  best["method"] = best_table({}).method;
  for (const WorkloadBest& workload : workloads) best["workloads"].push_back(screen.body(workload));
  return fill_template("app/report/templates/first_screen.html",
                       {{"best", workloads.empty() ? Json() : best}});
}

}  // namespace roundfold
