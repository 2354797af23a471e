#include "verif/adapt/wirings.hpp"

#include <algorithm>

#include "verif/adapt/port_names.hpp"

namespace roundfold {
namespace {

constexpr std::size_t most_wirings = 20'000;
constexpr std::size_t most_wiring_steps = 3'000'000;
constexpr int most_doubt = 40;

// Walks the guesses once for each total of doubt, so that a long list is cut off at its unlikely
// end.
class WiringLister {
 public:
  WiringLister(const Design& kind, const RtlPorts& ports) {
    for (const auto& [name, port] : ports) {
      if (port.is_input) inputs_.emplace_back(name, input_guesses(name, ports, kind));
    }
    // Only what a guess adds to its port's best one counts.
    for (auto& [name, guesses] : inputs_) {
      const int least = guesses.front().doubt;
      for (InputGuess& guess : guesses) guess.doubt -= least;
    }
  }

  std::vector<PortMap> list() {
    constexpr int doubt_of_held_start = 2;
    for (int doubt = 0; doubt <= most_doubt; ++doubt) {
      map_.hold_start = false;
      extend(0, doubt);
      map_.hold_start = true;
      if (doubt >= doubt_of_held_start) extend(0, doubt - doubt_of_held_start);
    }
    if (found_.empty()) found_.emplace_back();
    return std::move(found_);
  }

 private:
  // A second start or clock is far less likely than a first.
  [[nodiscard]] int doubt_of_repeat(const InputGuess& guess) const {
    if (guess.wires.empty() || !map_.has(guess.wires.back().role)) return 0;
    const PortRole role = guess.wires.back().role;
    return role == PortRole::clock ? 8 : role == PortRole::start ? 2 : 0;
  }

  void extend(std::size_t index, int doubt_left) {
    if (found_.size() == most_wirings || ++steps_ > most_wiring_steps) return;
    if (index == inputs_.size()) {
      if (doubt_left == 0) found_.push_back(map_);
      return;
    }
    const auto& [port, guesses] = inputs_[index];
    const auto is_taken = [&](const PortWire& wire) {
      return !takes_several_ports(wire.role) && map_.has(wire.role);
    };
    for (const InputGuess& guess : guesses) {
      const int doubt = guess.doubt + doubt_of_repeat(guess);
      if (doubt > doubt_left || std::ranges::any_of(guess.wires, is_taken)) continue;
      const std::size_t wires_before = map_.wires.size();
      append(map_.wires, guess.wires);
      if (guess.wires.empty()) map_.ties[port] = guess.tie;
      extend(index + 1, doubt_left - doubt);
      map_.wires.resize(wires_before);
      map_.ties.erase(port);
    }
  }

  std::vector<std::pair<std::string, std::vector<InputGuess>>> inputs_;
  PortMap map_;
  std::vector<PortMap> found_;
  std::size_t steps_ = 0;
};

}  // namespace

std::vector<PortMap> likely_wirings(const Design& kind, const RtlPorts& ports) {
  return WiringLister(kind, ports).list();
}

Strings input_misfits(PortMap map, const Design& kind, RtlPorts ports) {
  const auto imagine = [&](PortRole role, std::size_t bits) {
    const std::string name = "an ideal " + map.key_of(role);
    ports[name] = {.bits = bits, .is_input = false};
    map.remove(role);
    map.wires.push_back({role, name});
  };
  imagine(PortRole::output, 8 * result_bytes_of(kind));
  map.latency = 0;
  if (map.has(PortRole::clock)) {
    imagine(PortRole::done, 1);
    map.latency.reset();
  }
  return misfits(map, kind, ports);
}

}  // namespace roundfold
