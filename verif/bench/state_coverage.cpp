#include "verif/bench/state_coverage.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace roundfold {
namespace {

constexpr std::array disturbance_names{"stall", "key", "reset", "wipe"};
constexpr std::array activity_names{"idle",         "without a key", "working",
                                    "taking a key", "taking input",  "giving a result"};

}  // namespace

Strings names_of(Disturbances disturbances) {
  Strings names;
  for (std::size_t bit = 0; bit < disturbance_names.size(); ++bit) {
    if ((disturbances >> bit & 1) != 0) names.emplace_back(disturbance_names.at(bit));
  }
  return names;
}

StateCoverage::StateCoverage(const Core& core, const Design& design)
    : possible_(disturbance::stall | disturbance::reset),
      takes_key_at_any_time_(design.traits().takes_key_at_any_time) {
  if (design.traits().keyed) possible_ |= disturbance::key;
  if (core.ports().contains("wipe_i")) possible_ |= disturbance::wipe;

  variables_.push_back({.name = "", .byte = &activity_});
  if (design.own) return;
  const std::vector<Probe> probes = core.probes();
  for (const StateField& field : design.record->hardware->state_fields) {
    const auto probe = std::ranges::find_if(probes, [&](const Probe& candidate) {
      return candidate.name.ends_with("." + field.signal);
    });
    if (probe == probes.end()) continue;
    const unsigned highest_bit = field.lowest_bit + field.bits - 1;
    const std::string range = fmt::format("[{}:{}]", highest_bit, field.lowest_bit);
    variables_.push_back(
        {.name = field.signal + (field.bits == 8 ? "" : range),
         .byte = static_cast<const std::uint8_t*>(probe->value) + field.lowest_bit / 8,
         .shift = field.lowest_bit % 8,
         .mask = (1U << field.bits) - 1});
  }
}

Disturbances StateCoverage::possible_at(const Variable& variable, std::size_t value) const {
  const bool bars_key = !takes_key_at_any_time_ && variable.byte == &activity_ &&
                        value == static_cast<std::size_t>(Activity::taking_input);
  return bars_key ? possible_ & ~disturbance::key : possible_;
}

Disturbances StateCoverage::visit(Activity activity) {
  activity_ = static_cast<std::uint8_t>(activity);
  Disturbances missing = 0;
  for (Variable& variable : variables_) {
    variable.value = static_cast<std::uint8_t>(*variable.byte >> variable.shift & variable.mask);
    missing |= possible_at(variable, variable.value) & ~variable.came[variable.value];
  }
  return missing;
}

void StateCoverage::record(Disturbances came) {
  for (Variable& variable : variables_) variable.came[variable.value] |= came | visited_mark;
}

std::vector<VisitedState> StateCoverage::visited() const {
  std::vector<VisitedState> states;
  for (const Variable& variable : variables_) {
    for (std::size_t value = 0; value < variable.came.size(); ++value) {
      const Disturbances came = variable.came[value];
      if (came == 0) continue;
      const Disturbances possible = possible_at(variable, value);
      states.push_back({.name = variable.name.empty()
                                    ? activity_names.at(value)
                                    : fmt::format("{} = {}", variable.name, value),
                        .came = possible & came,
                        .missing = possible & ~came});
    }
  }
  return states;
}

}  // namespace roundfold
