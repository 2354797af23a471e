#include "fpga/flow/critical_path.hpp"

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace roundfold {
namespace {

// Neighbouring cells of one signal, such as those of a carry chain, with the wires into them.
struct Stretch {
  std::string signal;
  int cells = 0;
  double delay_ns = 0;
};

double to_picoseconds(double ns) { return std::round(ns * 1000) / 1000; }

std::string signal_at(const Json& end) { return signal_behind(end.at("cell").get<std::string>()); }

Json summary_of(const Json& segments) {
  std::vector<Stretch> stretches;
  double logic_ns = 0;
  double routing_ns = 0;
  for (const Json& segment : segments) {
    const bool is_wire = segment.at("type") == "routing";
    const double delay_ns = segment.at("delay");
    (is_wire ? routing_ns : logic_ns) += delay_ns;

    const std::string signal = signal_at(segment.at("to"));
    if (stretches.empty() || stretches.back().signal != signal) stretches.push_back({signal});
    stretches.back().delay_ns += delay_ns;
    if (!is_wire) ++stretches.back().cells;
  }

  Json steps = Json::array();
  for (const auto& [signal, cells, delay_ns] : stretches) {
    steps.push_back({{"signal", signal}, {"cells", cells}, {"delay_ns", to_picoseconds(delay_ns)}});
  }
  return {{"from", stretches.front().signal},
          {"to", stretches.back().signal},
          {"logic_ns", to_picoseconds(logic_ns)},
          {"routing_ns", to_picoseconds(routing_ns)},
          {"steps", steps}};
}

}  // namespace

std::string signal_behind(std::string_view name) {
  // Yosys adds the type and port of each cell between the signal and this one.
  std::size_t end = name.size();
  for (const char* suffix : {"_SB_", "_TRELLIS_", "_LUT4_", "_CCU2C_", "_PFUMX_", "_DP16KD_"}) {
    end = std::min(end, name.find(suffix));
  }
  end = std::min(end, name.find('$', 1));

  Strings scopes;
  for (const auto scope : split(name.substr(0, end), '.')) {
    const bool says_nothing =
        scope == "u_core" || scope == "g_legal" || scope.starts_with("genblk");
    if (!says_nothing) scopes.emplace_back(scope);
  }
  return scopes.empty() ? std::string(name) : join(scopes, ".");
}

Json critical_path_in(const Json& report) {
  for (const Json& path : report.value("critical_paths", Json::array())) {
    // The others start or end at the harness's pins.
    const bool is_clocked = path.at("from") != "<async>" && path.at("to") != "<async>";
    if (is_clocked && !path.at("path").empty()) return summary_of(path.at("path"));
  }
  return nullptr;
}

}  // namespace roundfold
