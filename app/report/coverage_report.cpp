#include "app/report/coverage_report.hpp"

#include <fmt/format.h>

namespace roundfold {
namespace {

constexpr std::size_t most_misses_shown = 8;

Json share(std::size_t covered, std::size_t total, const Json& missed) {
  return {{"covered", covered}, {"total", total}, {"missed", missed}};
}

Json lines_json(const LineCounts& lines) {
  Json missed = Json::array();
  for (const LinePoint& point : never_run(lines)) {
    missed.push_back({{"file", point.file}, {"line", point.line}, {"kind", point.kind}});
  }
  return share(lines.size() - missed.size(), lines.size(), missed);
}

Json toggles_json(const std::vector<SignalToggles>& signals) {
  std::size_t covered = 0;
  std::size_t total = 0;
  Json missed = Json::array();
  for (const auto& [name, bits, toggled] : signals) {
    covered += toggled;
    total += bits;
    if (toggled < bits) missed.push_back({{"signal", name}, {"bits", bits}, {"toggled", toggled}});
  }
  return share(covered, total, missed);
}

Json states_json(const std::vector<VisitedState>& states) {
  std::size_t covered = 0;
  Json missed = Json::array();
  Strings names;
  for (const VisitedState& state : states) {
    names.push_back(state.name);
    covered += names_of(state.came).size();
    for (const std::string& event : names_of(state.missing)) {
      missed.push_back({{"state", state.name}, {"event", event}});
    }
  }
  Json result = share(covered, covered + missed.size(), missed);
  result["visited"] = names;
  return result;
}

template <typename Describe>
std::string section(const Json& kind, const std::string& heading, const std::string& unit,
                    Describe describe) {
  const std::size_t covered = kind.at("covered");
  const std::size_t total = kind.at("total");
  // Rounded down, so that 100% means all.
  const std::size_t tenths = total == 0 ? 1000 : 1000 * covered / total;
  std::string text = fmt::format("  {}: {}.{}%, {} of {} {}\n", heading, tenths / 10, tenths % 10,
                                 covered, total, unit);
  const Json& missed = kind.at("missed");
  for (std::size_t i = 0; i < std::min(missed.size(), most_misses_shown); ++i) {
    text += "    " + describe(missed[i]) + "\n";
  }
  if (missed.size() > most_misses_shown) {
    text += fmt::format("    and {} more, which --json lists\n", missed.size() - most_misses_shown);
  }
  return text;
}

std::string field(const Json& object, const char* name) {
  const Json& value = object.at(name);
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string missed_line(const Json& miss) {
  return fmt::format("{}:{} ({}) never ran", field(miss, "file"), field(miss, "line"),
                     field(miss, "kind"));
}

std::string missed_toggle(const Json& miss) {
  return fmt::format("{}: {} of {}", field(miss, "signal"), field(miss, "toggled"),
                     field(miss, "bits"));
}

std::string missed_event(const Json& miss) {
  return fmt::format("{}: no {}", field(miss, "state"), field(miss, "event"));
}

}  // namespace

Json coverage_json(const CodeCoverage& code, const std::vector<VisitedState>& states) {
  return {{"line", lines_json(code.lines)},
          {"toggle", toggles_json(code.toggles)},
          {"state", states_json(states)}};
}

std::string coverage_text(const Json& coverage) {
  const Json& states = coverage.at("state");
  const std::string events =
      "stalls, keys, resets and wipes in " + counted(states.at("visited").size(), "state");
  return section(coverage.at("line"), "line coverage", "blocks and branches", missed_line) +
         section(coverage.at("toggle"), "toggle coverage", "bits rose and fell", missed_toggle) +
         section(states, "state coverage", events, missed_event);
}

}  // namespace roundfold
