#include "app/integrate/offload/output.hpp"

#include <fmt/format.h>

#include "app/measure/optional_json.hpp"
#include "app/report/curve_plot.hpp"
#include "app/report/figure.hpp"
#include "app/report/table.hpp"

namespace roundfold::offload {
namespace {

bool starts_at_once(const Comparison& comparison) { return comparison.points.front().wins(); }

std::string verdict_name(const Comparison& comparison) {
  if (comparison.wins.empty()) return "never";
  if (comparison.wins.size() > 1) return "mixed";
  if (comparison.break_even_bytes()) return starts_at_once(comparison) ? "always" : "large";
  return starts_at_once(comparison) ? "small" : "mixed";
}

std::string range_text(const Range& range) {
  if (!range.to_bytes) return fmt::format("from {} bytes up", range.from_bytes);
  if (range.to_bytes == range.from_bytes) return fmt::format("at {} bytes", range.from_bytes);
  return fmt::format("from {} to {} bytes", range.from_bytes, *range.to_bytes);
}

double speed_up(const Point& point) { return point.software_ns / point.accelerator_ns; }

std::string software_source(const Findings& findings) {
  return findings.rival.engine.is_simulated() ? "simulated" : "measured";
}

std::string bus_text(const Assumptions& assumed) {
  return fmt::format("{}-bit bus at {:g} MHz, {} an access", assumed.bus_bits, assumed.bus_mhz,
                     counted(assumed.access_clocks, "clock"));
}

std::string clocks_text(const Assumptions& assumed) {
  std::string core = fmt::format("core at {:g} MHz", assumed.core_mhz);
  if (!assumed.clock_mhz) return core;
  return fmt::format("{}, processor at {:g} MHz", core, *assumed.clock_mhz);
}

std::string work_text(const Findings& findings) {
  std::string work =
      findings.design.is_hash()
          ? "hash one message"
          : fmt::format("encrypt independent blocks of {} bytes", findings.design.block_bytes());
  if (findings.key_bytes == 0) return work;
  return fmt::format("set up a key of {} bytes and {}", findings.key_bytes, work);
}

std::string method_text(const Findings& findings) {
  const Comparison& comparison = findings.comparison;
  Strings lines{
      fmt::format("Each further byte takes the accelerator {:.2f} ns, and the software {:.2f} ns.",
                  comparison.accelerator_ns_per_byte, comparison.software_ns_per_byte),
      "",
      fmt::format("Assumed:   {} ({:g} ns) with the driver's instructions;",
                  bus_text(findings.assumed), findings.assumed.timing().access_ns),
      fmt::format("           {}.", clocks_text(findings.assumed)),
      fmt::format("Simulated: the accelerator, with the real driver on its {}.",
                  findings.backend == "rtl" ? "Verilated RTL" : "cycle model"),
      fmt::format("{} {}, as {}.",
                  findings.rival.engine.is_simulated() ? "Simulated:" : "Measured: ",
                  findings.rival.engine.name, findings.software_method)};
  if (findings.host_key_ns) {
    lines.push_back(fmt::format(
        "The accelerator's times include {:.2f} us in which that kernel expands the key for it.",
        *findings.host_key_ns / 1000));
  }
  lines.emplace_back("Every result was checked against the reference. Nothing has run on a board.");
  return join(lines, "\n");
}

Curve curve_of(const Comparison& comparison, Curve curve,
               const std::function<double(const Point&)>& value) {
  for (const Point& point : comparison.points) {
    curve.points.push_back({static_cast<double>(point.bytes), value(point)});
  }
  return curve;
}

// Logarithmic only if the times span a decade.
Axis time_axis_of(const std::vector<double>& times) {
  const auto [least, most] = std::ranges::minmax(times);
  if (most < 10 * least) return linear_axis("Microseconds", 0, 1.1 * most);
  return log_axis("Microseconds", LogAxis::around(times, 0.04));
}

Axis size_axis_of(const Comparison& comparison) {
  const std::uint64_t least = comparison.points.front().bytes;
  const std::uint64_t most = comparison.points.back().bytes;
  std::vector<double> ticks;
  for (std::uint64_t bytes = least; bytes <= most; bytes *= 4) {
    ticks.push_back(static_cast<double>(bytes));
  }
  Axis axis = log_axis("Bytes of the message",
                       LogAxis::around({static_cast<double>(least), static_cast<double>(most)}, 0));
  axis.set_ticks(ticks);
  return axis;
}

// The sizes at which the accelerator wins.
std::vector<Band> bands_of(const Comparison& comparison) {
  const std::uint64_t most_bytes = comparison.points.back().bytes;
  std::vector<Band> bands;
  for (const Range& range : comparison.wins) {
    if (range.from_bytes > most_bytes) continue;
    const std::uint64_t to_bytes = std::min(range.to_bytes.value_or(most_bytes), most_bytes);
    bands.push_back({"", &Spot::x, static_cast<double>(range.from_bytes),
                     static_cast<double>(to_bytes), "#e3f4ec"});
  }
  return bands;
}

}  // namespace

std::string verdict_text(const Comparison& comparison) {
  const std::string name = verdict_name(comparison);
  if (name == "never") return "The accelerator never wins.";
  if (name == "always") return "The accelerator wins at every size.";
  Strings ranges;
  for (const Range& range : comparison.wins) ranges.push_back(range_text(range));
  return fmt::format("The accelerator wins {}{}{}.", comparison.break_even_bytes() ? "" : "only ",
                     join(ranges, " and "), comparison.extrapolated ? " (extrapolated)" : "");
}

std::string text_of(const Findings& findings) {
  Table table{.title = fmt::format("{} against {}: time to {}", findings.design.name,
                                   findings.rival.engine.name, work_text(findings)),
              .columns = {},
              .method = method_text(findings)};
  for (const char* heading :
       {"bytes", "accesses", "core clocks", "accelerator us", "software us", "speed-up"}) {
    table.columns.push_back({heading, true});
  }
  for (const Point& point : findings.comparison.points) {
    table.lines.push_back(
        {{std::to_string(point.bytes), std::to_string(point.accesses),
          std::to_string(point.core_clocks), fmt::format("{:.2f}", point.accelerator_ns / 1000),
          fmt::format("{:.2f}", point.software_ns / 1000),
          fmt::format("{:.3f}", speed_up(point))}});
  }
  return fmt::format("{}\n{}\n{}\n", table.title, table_text(table),
                     verdict_text(findings.comparison));
}

Json json_of(const Findings& findings) {
  const Comparison& comparison = findings.comparison;
  const Assumptions& assumed = findings.assumed;
  Json wins = Json::array();
  for (const Range& range : comparison.wins) {
    wins.push_back({{"from_bytes", range.from_bytes}, {"to_bytes", or_null(range.to_bytes)}});
  }
  Json points = Json::array();
  for (const Point& point : comparison.points) {
    points.push_back({{"message_bytes", point.bytes},
                      {"accelerator_ns", rounded(point.accelerator_ns, 3)},
                      {"software_ns", rounded(point.software_ns, 3)},
                      {"core_clocks", point.core_clocks},
                      {"accesses", point.accesses}});
  }
  return document(
      {{"design", findings.design.name},
       {"engine", findings.rival.engine.name},
       {"on", findings.backend},
       {"mode", findings.rival.mode},
       {"block_bits", findings.rival.block_bits},
       {"key_bytes", findings.key_bytes},
       {"assumed",
        {{"bus_bits", assumed.bus_bits},
         {"bus_mhz", assumed.bus_mhz},
         {"access_clocks", assumed.access_clocks},
         {"core_mhz", assumed.core_mhz},
         {"clock_mhz", or_null(assumed.clock_mhz)}}},
       {"sources", {{"accelerator", "simulated"}, {"software", software_source(findings)}}},
       {"verdict", verdict_name(comparison)},
       {"break_even_bytes", or_null(comparison.break_even_bytes())},
       {"wins", wins},
       {"extrapolated", comparison.extrapolated},
       {"accelerator_ns_per_byte", rounded(comparison.accelerator_ns_per_byte, 5)},
       {"software_ns_per_byte", rounded(comparison.software_ns_per_byte, 5)},
       {"host_key_ns", or_null(findings.host_key_ns)},
       {"points", points},
       {"provenance", findings.software_provenance}});
}

std::string figure_of(const Findings& findings) {
  const Comparison& comparison = findings.comparison;
  const auto accelerator_us = [](const Point& point) { return point.accelerator_ns / 1000; };
  const auto software_us = [](const Point& point) { return point.software_ns / 1000; };
  const std::string software =
      fmt::format("{}, {}", findings.rival.engine.name, software_source(findings));
  const std::vector<Curve> times{
      curve_of(comparison, joined(findings.design.name + ", simulated", 0), accelerator_us),
      curve_of(comparison, joined(software, 1), software_us)};
  const Curve break_even{.title = "", .pen = Pen{.colour = ink::black, .dashed = true}};
  const std::vector<Curve> ratios{
      curve_of(comparison, break_even, [](const Point&) { return 1.0; }),
      curve_of(comparison, joined("", 2), speed_up)};
  const double best_ratio = std::ranges::max(coordinates(ratios, &Spot::y));

  const CurvePlot time_plot{"Total time, with the key and transfers", size_axis_of(comparison),
                            time_axis_of(coordinates(times, &Spot::y)), times,
                            bands_of(comparison)};
  const CurvePlot ratio_plot{
      "Speed-up, shaded where offload pays",
      time_plot.x,
      linear_axis("Software's time / accelerator's time", 0, 1.1 * best_ratio),
      ratios,
      time_plot.bands,
      {verdict_text(comparison), fmt::format("Assumed: {};", bus_text(findings.assumed)),
       clocks_text(findings.assumed) + "."}};
  return svg_of(lettered({time_plot, ratio_plot}));
}

}  // namespace roundfold::offload
