#include "app/integrate/offload/output.hpp"

#include <fmt/format.h>

#include "app/measure/optional_json.hpp"
#include "app/report/study_plot.hpp"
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

studies::Curve curve_of(const Comparison& comparison, const std::string& title, std::size_t number,
                        const std::function<double(const Point&)>& value) {
  studies::Curve curve{title, "linespoints lw 2 " + studies::marker(number)};
  for (const Point& point : comparison.points) {
    curve.points.push_back({static_cast<double>(point.bytes), value(point)});
  }
  return curve;
}

// Within a decade, a logarithmic axis would have no labels.
std::string time_axis_of(const Comparison& comparison) {
  const Point& first = comparison.points.front();
  const Point& last = comparison.points.back();
  const double spread = std::max(last.accelerator_ns, last.software_ns) /
                        std::min(first.accelerator_ns, first.software_ns);
  return spread < 10 ? "set yrange [0:*]\n" : "set logscale y\n";
}

// With the sizes at which the accelerator wins shaded.
std::string size_axis_of(const Comparison& comparison) {
  const std::uint64_t most_bytes = comparison.points.back().bytes;
  std::string settings = fmt::format(
      "set logscale x 2\nset xtics {0}, 4\nset format x '%.0f'\nset xrange [{0}:{1}]\n"
      "set rmargin 5\n",
      comparison.points.front().bytes, most_bytes);
  for (const Range& range : comparison.wins) {
    if (range.from_bytes > most_bytes) continue;
    settings += fmt::format(
        "set object rectangle from first {}, graph 0 to first {}, graph 1 behind "
        "fc rgb '#e3f4ec' fs solid noborder\n",
        range.from_bytes, std::min(range.to_bytes.value_or(most_bytes), most_bytes));
  }
  return settings;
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
  const std::string settings = size_axis_of(comparison) + studies::key_below(3);
  const std::string caption = fmt::format(
      "set label \"{}\\nAssumed: {};\\n{}.\" at screen 0.56, screen 0.105 left font ',12'\n",
      verdict_text(comparison), bus_text(findings.assumed), clocks_text(findings.assumed));

  const studies::Panel times{
      "Total time, with the key and transfers",
      "Bytes of the message",
      "Microseconds",
      settings + time_axis_of(comparison),
      {curve_of(comparison, findings.design.name + ", simulated", 0, accelerator_us),
       curve_of(comparison, software, 1, software_us)}};
  const studies::Panel ratio{
      "Speed-up, shaded where offload pays",
      "Bytes of the message",
      "Software's time / accelerator's time",
      settings + caption + "set yrange [0:*]\nset offsets 0, 0, 0.1, 0\n",
      {{"", "lines dt 2 " + studies::colour(3),
        curve_of(comparison, "", 0, [](const Point&) { return 1.0; }).points},
       curve_of(comparison, "", 2, speed_up)}};
  return studies::draw({times, ratio});
}

}  // namespace roundfold::offload
