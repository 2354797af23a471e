#include "verif/own/remedies.hpp"

#include <fmt/format.h>

namespace roundfold {
namespace {

constexpr std::uint64_t remedy_patience = 5000;

struct Remedy {
  std::string line;
  PortMap map;
};

void add_order_remedies(const PortMap& map, std::vector<Remedy>& remedies) {
  for (const std::string& order : byte_orders()) {
    PortMap all = map;
    for (const PortRole role : data_roles) all.layouts[role].order = order;
    remedies.push_back({fmt::format("byte_order = \"{}\"", order), all});
  }
  for (const PortRole role : data_roles) {
    if (!map.has(role)) continue;
    for (const std::string& order : byte_orders()) {
      remedies.push_back({fmt::format("{}_order = \"{}\"", map.key_of(role), order), map});
      remedies.back().map.layouts[role].order = order;
    }
    if (role != PortRole::key && role != PortRole::output) continue;
    for (const auto& [name, alignment] :
         {std::pair{"low", Alignment::low}, {"high", Alignment::high}}) {
      remedies.push_back({fmt::format("{}_align = \"{}\"", map.key_of(role), name), map});
      remedies.back().map.layouts[role].alignment = alignment;
    }
  }
}

std::vector<Remedy> usual_remedies(const PortMap& map) {
  std::vector<Remedy> remedies;
  const auto add = [&](const std::string& line) -> PortMap& {
    return remedies.emplace_back(Remedy{line, map}).map;
  };
  for (std::size_t i = 0; i < map.wires.size(); ++i) {
    PortWire wire = map.wires[i];
    if (!is_one_bit(wire.role) || wire.role == PortRole::clock) continue;
    wire.inverted = !wire.inverted;
    add(fmt::format("{} = \"{}\"", map.key_of(wire.role), wire.text())).wires[i] = wire;
  }
  for (const auto& tie : map.ties) {
    for (std::uint64_t value = 0; value < 4; ++value) {
      add(fmt::format("{} = {} in tie", tie.first, value)).ties[tie.first] = value;
    }
  }
  add_order_remedies(map, remedies);
  for (const Padding& padding : paddings) {
    if (map.padding != nullptr)
      add(fmt::format("padding = \"{}\"", padding.name)).padding = &padding;
  }
  add("hold_start = \"yes\"").hold_start = true;
  add("protocol = \"start-done\"").protocol = Protocol::start_done;
  const std::size_t latency = map.latency.value_or(0) + 1;
  add(fmt::format("latency = {}", latency)).latency = latency;
  add("its counts of clocks left out").pacing = {};
  return remedies;
}

}  // namespace

std::string cause_and_remedy(TrialBench& bench, const PacedMap& failed) {
  constexpr std::size_t slack = 300;
  if (!has_reference(bench.kind())) return failed.trial.fault;
  const TrialScript script = trial_script(bench.kind(), failed.map);
  for (const auto& [line, map] : usual_remedies(failed.map)) {
    if (!misfits(map, bench.kind(), bench.ports()).empty()) continue;
    if (!bench.run(at_leisure(map, bench.kind(), slack), script, remedy_patience).passed())
      continue;
    return fmt::format("{}; the ports file works with {}", failed.trial.fault, line);
  }
  return failed.trial.fault + "; if the core is right, adapt may find a ports file that works";
}

}  // namespace roundfold
