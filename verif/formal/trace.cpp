#include "verif/formal/trace.hpp"

#include <fmt/format.h>

#include <bit>

#include "support/interrupt.hpp"

namespace roundfold::formal {
namespace {

using Lanes = std::uint64_t;

// A hash and not a generator, so that a trace can be played again without being stored.
Lanes noise(std::uint64_t time, std::uint64_t node, std::uint64_t draw) {
  std::uint64_t word = (time << 36) ^ (node << 8) ^ draw;
  for (int pass = 0; pass < 3; ++pass) {
    word = (word + 1) * 0x9E3779B97F4A7C15;
    word ^= word >> 29;
  }
  return word;
}

// Each lane is set with a chance of one in 2 to the power of `halvings`.
Lanes seldom(std::size_t clock, std::size_t node, unsigned halvings) {
  Lanes lanes = ~Lanes{0};
  for (unsigned draw = 0; draw < halvings; ++draw) lanes &= noise(clock, node, draw);
  return lanes;
}

// For a spell, a lane holds a control input at one level, or leaves it seldom, or half the time.
Lanes moody(std::size_t clock, std::size_t node) {
  constexpr std::size_t spell_clocks = 1024;
  const auto mood = [&](unsigned trait) { return noise(clock / spell_clocks, node, 100 + trait); };
  const Lanes departures = (mood(0) & seldom(clock, node, 1)) | (mood(1) & seldom(clock, node, 4));
  return mood(2) ^ departures;
}

// Most lanes are never cleared, so that slow cores finish.
Lanes clears(std::size_t clock, std::size_t node) { return seldom(clock, node, 8) & 0xFF; }

enum class Role { data, control, reset, wipe };

std::vector<Role> roles_of_nodes(const Circuit& circuit) {
  std::vector<Role> roles(circuit.first_gate(), Role::data);
  for (const auto& [name, bits] : circuit.wires) {
    const std::size_t node = node_of(bits.begin()->second);
    const bool is_port = name.find('.') == std::string::npos && name.ends_with('i');
    if (!is_port || bits.size() != 1 || !circuit.is_input(node)) continue;
    roles[node] = Role::control;
    if (name == "rst_ni") roles[node] = Role::reset;
    if (name == "wipe_i") roles[node] = Role::wipe;
  }
  return roles;
}

class Simulator {
 public:
  explicit Simulator(const Circuit& circuit)
      : circuit_(circuit), roles_(roles_of_nodes(circuit)), values_(circuit.nodes()) {
    for (std::size_t node = circuit.first_flip_flop(); node < circuit.first_gate(); ++node) {
      values_[node] = noise(0, node, 0);
    }
    settle();
  }

  [[nodiscard]] Lanes value(Literal literal) const {
    return values_[node_of(literal)] ^ (is_complement(literal) ? ~Lanes{0} : 0);
  }

  void tick() {
    throw_if_interrupted();
    std::vector<Lanes> states;
    states.reserve(circuit_.next_states.size());
    for (const Literal next : circuit_.next_states) states.push_back(value(next));
    std::ranges::copy(states, values_.data() + circuit_.first_flip_flop());
    ++clock_;
    settle();
  }

 private:
  [[nodiscard]] Lanes input(std::size_t node) const {
    if (roles_[node] == Role::reset) return clock_ == 0 ? 0 : ~clears(clock_, node);
    if (roles_[node] == Role::wipe) return clears(clock_, node);
    return roles_[node] == Role::control ? moody(clock_, node) : noise(clock_, node, 0);
  }

  void settle() {
    for (std::size_t node = 1; node <= circuit_.inputs; ++node) {
      values_[node] = input(node);
    }
    std::size_t node = circuit_.first_gate();
    for (const auto& gate : circuit_.gates) values_[node++] = value(gate.left) & value(gate.right);
  }

  const Circuit& circuit_;
  std::vector<Role> roles_;
  std::vector<Lanes> values_;
  std::size_t clock_ = 0;
};

// A bit that is constant or unused shows as x.
std::string digits_of(const Wire& bits, const Simulator& simulator, int lane) {
  std::string digits(bits.rbegin()->first + 1, 'x');
  for (const auto& [place, literal] : bits) {
    digits[digits.size() - 1 - place] = ((simulator.value(literal) >> lane) & 1) != 0 ? '1' : '0';
  }
  return digits;
}

// The rest would make a long trace huge, and follow from these.
bool is_shown(const std::string& wire) {
  return wire.find('.') == std::string::npos || wire.ends_with("_q") || is_assertion(wire);
}

}  // namespace

std::optional<Sighting> first_sighting(const Circuit& circuit, const Strings& wires, bool level,
                                       std::size_t clocks) {
  std::vector<Literal> targets;
  targets.reserve(wires.size());
  for (const std::string& wire : wires) targets.push_back(circuit.bit(wire) ^ (level ? 0 : 1));

  Simulator simulator(circuit);
  for (std::size_t clock = 1; clock <= clocks; ++clock) {
    simulator.tick();
    Lanes lanes = 0;
    for (const Literal target : targets) lanes |= simulator.value(target);
    if (lanes == 0) continue;

    Sighting sighting{std::countr_zero(lanes), clock, {}};
    for (std::size_t i = 0; i < wires.size(); ++i) {
      const bool is_seen = ((simulator.value(targets[i]) >> sighting.lane) & 1) != 0;
      if (is_seen) sighting.wires.push_back(wires[i]);
    }
    return sighting;
  }
  return std::nullopt;
}

std::string waveform(const Circuit& circuit, const Sighting& sighting) {
  std::string text = "$timescale 1ns $end\n$scope module proof $end\n";
  std::vector<const Wire*> shown;
  for (const auto& [name, bits] : circuit.wires) {
    if (!is_shown(name) || name == "clk_i") continue;
    text += fmt::format("$var wire {} w{} {} $end\n", bits.rbegin()->first + 1, shown.size(), name);
    shown.push_back(&bits);
  }
  text += "$upscope $end\n$enddefinitions $end\n";

  Simulator simulator(circuit);
  std::vector<std::string> before(shown.size());
  for (std::size_t clock = 0; clock <= sighting.clock; ++clock) {
    if (clock > 0) simulator.tick();
    text += fmt::format("#{}\n", clock);
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const std::string digits = digits_of(*shown[i], simulator, sighting.lane);
      if (digits != before[i]) text += fmt::format("b{} w{}\n", digits, i);
      before[i] = digits;
    }
  }
  return text + fmt::format("#{}\n", sighting.clock + 1);
}

}  // namespace roundfold::formal
