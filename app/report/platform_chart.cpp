// The best throughput of each platform, on one axis, with a panel for each algorithm.
#include "app/report/best.hpp"
#include "app/report/charts.hpp"
#include "app/report/letters.hpp"
#include "app/report/log_plot.hpp"

namespace roundfold {
namespace {

constexpr double line_height = 21;

std::string_view colour_of(RowKind kind) {
  if (kind == RowKind::mcu) return ink::green;
  return kind == RowKind::cpu ? ink::orange : ink::blue;
}

Marker independent_marker(std::string_view colour) {
  return {Marker::Shape::circle, true, colour, 7};
}
Marker chained_marker(std::string_view colour) {
  return {Marker::Shape::circle, false, colour, 11};
}

double mbps_of(const Rows& rows, const PlatformBest& platform) {
  return rows[platform.fastest].throughput_mbps.value_or(0);
}

double chained_mbps_of(const Rows& rows, const PlatformBest& platform) {
  return own_chained_mbps(rows[platform.fastest_chained]).value_or(0);
}

Drawing draw_panel(const Rows& rows, const WorkloadBest& workload, const LogAxis& axis) {
  const Box frame{124, 42, 300, line_height * static_cast<double>(workload.platforms.size())};
  const double first_column = frame.right() + 52;
  const double second_column = panel_width - 12;
  Drawing drawing = titled_panel(workload.name, frame);
  add_x_axis(drawing, frame, log_axis("Best throughput (Mbit/s)", axis, frame.width));
  drawing.marks.emplace_back(independent_marker(ink::black), Spot{first_column - 5, frame.top - 7});
  drawing.marks.emplace_back(chained_marker(ink::black), Spot{second_column - 6, frame.top - 7});

  bool has_stale = false;
  double y = frame.top + line_height / 2;
  for (const PlatformBest& platform : workload.platforms) {
    const std::string_view colour = colour_of(platform.kind);
    std::string mark = stale_mark(rows[platform.fastest]);
    if (mark.empty()) mark = stale_mark(rows[platform.fastest_chained]);
    has_stale |= !mark.empty();
    drawing.texts.push_back(
        {shortened(platform.name, 20) + mark, {frame.left - 6, y}, Align::right, 11, colour});
    drawing.lines.push_back({Pen{ink::light, 0.6}, {{frame.left, y}, {frame.right(), y}}});

    const auto add_figure = [&](double mbps, const Marker& marker, double column) {
      if (mbps <= 0) return;
      drawing.marks.emplace_back(marker, Spot{frame.left + axis.fraction(mbps) * frame.width, y});
      drawing.texts.push_back({readable(mbps), {column, y}, Align::right, 11});
    };
    add_figure(mbps_of(rows, platform), independent_marker(colour), first_column);
    add_figure(chained_mbps_of(rows, platform), chained_marker(colour), second_column);
    y += line_height;
  }

  std::vector<KeyEntry> key{{"independent blocks", independent_marker(ink::black)},
                            {"one chained stream", chained_marker(ink::black)}};
  if (has_stale) key.push_back({"† stale"});
  add_key(drawing, key);
  return drawing;
}

}  // namespace

Chart platform_chart(const Rows& rows) {
  Chart chart{"platforms", "Platforms side by side",
              "The fastest kernel or core on each, which need not be the same for one stream. "
              "8-bit figures are simulated at an assumed clock, a CPU's are measured on one "
              "thread, and an FPGA's are routed."};
  const std::vector<WorkloadBest> workloads = find_best(rows);
  std::vector<double> rates;
  for (const WorkloadBest& workload : workloads) {
    for (const PlatformBest& platform : workload.platforms) {
      rates.insert(rates.end(), {mbps_of(rows, platform), chained_mbps_of(rows, platform)});
    }
  }
  std::erase(rates, 0);
  if (rates.empty()) return chart;

  const LogAxis axis = LogAxis::around(rates, 0.04);
  for (const WorkloadBest& workload : workloads) {
    if (!chart.takes_another()) break;
    chart.panels.push_back({workload.name, draw_panel(rows, workload, axis)});
  }
  return chart;
}

}  // namespace roundfold
