// The cycles of 8-bit kernels against their flash, with a panel for each algorithm.
#include <fmt/format.h>

#include <map>

#include "app/measure/describe.hpp"
#include "app/report/charts.hpp"
#include "app/report/log_plot.hpp"

namespace roundfold {
namespace {

// By engine, since the assumed clock changes neither figure.
using Kernels = std::map<std::string, const Row*>;

bool counts_machine_cycles(const Row& row) { return row.cycle_unit == "machine_cycle"; }

Marker marker_of(const Row& row) {
  return counts_machine_cycles(row) ? Marker{Marker::Shape::triangle, true, ink::orange, 7}
                                    : Marker{Marker::Shape::circle, true, ink::blue};
}

double flash_of(const Row& row) { return static_cast<double>(row.flash_bytes.value_or(1)); }

std::string label_of(const Row& row) {
  const std::string engine = variant_of(row);
  const std::string name = engine.substr(engine.find(':') + 1) + stale_mark(row);
  return row.ram_bytes ? fmt::format("{} ({} B)", name, *row.ram_bytes) : name;
}

Drawing draw_panel(const std::string& algorithm, const Kernels& kernels) {
  std::vector<double> sizes;
  std::vector<double> cycles;
  for (const auto& [engine, row] : kernels) {
    sizes.push_back(flash_of(*row));
    cycles.push_back(row->cycles_per_block.value_or(1));
  }
  LogPlot plot(algorithm, {"Flash (bytes)", LogAxis::around(sizes)},
               {"Cycles a block", LogAxis::around(cycles)});
  const auto spot_of = [&](const Row& row) {
    return plot.spot(flash_of(row), row.cycles_per_block.value_or(1));
  };

  std::map<std::string, Marker> processors;
  for (const auto& [engine, row] : kernels) {
    plot.add_point(marker_of(*row), spot_of(*row));
    const char* unit = counts_machine_cycles(*row) ? ", in machine cycles" : ", in clocks";
    processors.emplace(platform_of(*row) + unit, marker_of(*row));
  }
  bool has_stale = false;
  for (const auto& [engine, row] : kernels) {
    plot.label_point(label_of(*row), spot_of(*row), marker_of(*row).colour);
    has_stale |= !stale_mark(*row).empty();
  }

  std::vector<KeyEntry> key;
  key.reserve(processors.size());
  for (const auto& [name, marker] : processors) key.push_back({name, marker});
  key.push_back({"RAM is in brackets"});
  if (has_stale) key.push_back({"† stale"});
  return plot.finish(key);
}

}  // namespace

Chart flash_chart(const Rows& rows) {
  std::map<ListingOrder, Kernels> algorithms;
  for (const Row& row : rows) {
    const bool has_figures = row.flash_bytes > 0 && row.cycles_per_block > 0;
    if (kind_of(row) != RowKind::mcu || has_failed(row) || !has_figures) continue;
    algorithms[listing_order(row)][variant_of(row)] = &row;
  }
  Chart chart{"cycles-flash", "8-bit cycles against flash",
              "Down and to the left is better. Cycles are counted in a simulator; a machine cycle "
              "is 12 clocks. Flash and RAM are for encryption and key setup."};
  for (const auto& [order, kernels] : algorithms) {
    if (!chart.takes_another()) break;
    const std::string algorithm = algorithm_of(*kernels.begin()->second);
    chart.panels.push_back({algorithm, draw_panel(algorithm, kernels)});
  }
  return chart;
}

}  // namespace roundfold
