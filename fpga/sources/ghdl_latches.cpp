#include "fpga/sources/ghdl_latches.hpp"

#include <set>

namespace roundfold::ghdl {
namespace {

std::set<const Gate*> used_gates(const Module& module) {
  std::set<const Gate*> used;
  std::vector<Net> todo;
  todo.reserve(module.outputs.size());
  for (const Port& port : module.outputs) todo.push_back(port.net);
  while (!todo.empty()) {
    const Gate* gate = module.driver(todo.back());
    todo.pop_back();
    if (gate != nullptr && used.insert(gate).second) append(todo, gate->inputs);
  }
  return used;
}

// Follows each bit back through whatever passes it on unchanged, to see if it comes round.
class LatchFinder {
 public:
  LatchFinder(const Module& module, std::set<std::string>& latches)
      : module_(module), latches_(latches), used_(used_gates(module)) {
    for (const Port& port : module.outputs) names_[port.net.id] = port.name;
    for (const Gate* gate : used_) {
      if (gate->is_wire()) names_[gate->outputs.at(0).id] = gate->signal_name();
      if (gate->type != "$pmux") continue;
      if (const auto cases = module.cases(*gate); cases && cases->is_full) full_.insert(gate);
    }
  }

  void search() {
    for (const Gate& gate : module_.gates) {
      if (!used_.contains(&gate) || !names_.contains(gate.outputs.at(0).id)) continue;
      const Net net = gate.outputs.at(0);
      for (std::size_t bit = 0; bit < net.bits; ++bit) follow(net, bit, {});
    }
  }

 private:
  // The last that were met on the way.
  struct Trail {
    std::string_view place;
    std::string_view name;
  };

  void follow(Net net, std::size_t bit, Trail trail) {
    const Gate* gate = module_.driver(net);
    if (gate == nullptr) return;
    const auto [is_on_trail, is_new] = visited_.try_emplace({net.id, bit}, true);
    if (!is_new) {
      if (!is_on_trail->second || trail.place.empty()) return;
      latches_.insert(std::string(trail.place).append(": ").append(trail.name) + " is a latch");
      return;
    }
    if (names_.contains(net.id)) trail.name = names_.at(net.id);
    follow_inputs(*gate, bit, trail);
    is_on_trail->second = false;
  }

  void follow_inputs(const Gate& gate, std::size_t bit, Trail trail) {
    if (gate.is_wire()) return follow(gate.inputs.at(0), bit, trail);
    if (gate.type == "$extract")
      return follow(gate.inputs.at(0), bit + gate.parameters.at(0), trail);
    if (gate.is_concatenation()) {
      for (auto part = gate.inputs.rbegin(); part != gate.inputs.rend(); ++part) {
        if (bit < part->bits) return follow(*part, bit, trail);
        bit -= part->bits;
      }
    }
    if (gate.type != "$mux2" && gate.type != "$mux4" && gate.type != "$pmux") return;
    if (!gate.place.empty()) trail.place = gate.place;
    for (std::size_t i = full_.contains(&gate) ? 2 : 1; i < gate.inputs.size(); ++i) {
      follow(gate.inputs[i], bit, trail);
    }
  }

  const Module& module_;
  std::set<std::string>& latches_;
  std::set<const Gate*> used_;
  std::set<const Gate*> full_;
  std::map<std::uint64_t, std::string> names_;
  std::map<std::pair<std::uint64_t, std::size_t>, bool> visited_;
};

}  // namespace

Strings latches_of(const Netlist& netlist) {
  std::set<std::string> latches;
  for (const Module& module : netlist) LatchFinder(module, latches).search();
  return {latches.begin(), latches.end()};
}

std::vector<const Gate*> lost_signals(const Netlist& netlist) {
  std::vector<const Gate*> lost;
  for (const Module& module : netlist) {
    const std::set<const Gate*> used = used_gates(module);
    for (const Gate& gate : module.gates) {
      if (!used.contains(&gate) || !gate.is_wire()) continue;
      const Gate* source = module.driver(gate.inputs.at(0));
      if (source != nullptr && source->type == "$const_X") lost.push_back(&gate);
    }
  }
  return lost;
}

}  // namespace roundfold::ghdl
