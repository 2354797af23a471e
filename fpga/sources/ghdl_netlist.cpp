#include "fpga/sources/ghdl_netlist.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "support/error.hpp"
#include "support/hdl_tokens.hpp"

namespace roundfold::ghdl {
namespace {

std::uint64_t number_at(std::string_view text) {
  constexpr std::size_t longest = 20;
  return std::strtoull(std::string(text.substr(0, longest)).c_str(), nullptr, 10);
}

// Each is written as in {n21w4}.
std::vector<Net> nets_in(std::string_view line) {
  std::vector<Net> nets;
  for (auto at = line.find("{n"); at != line.npos; at = line.find("{n", at + 1)) {
    nets.push_back(
        {number_at(line.substr(at + 2)), number_at(line.substr(line.find('w', at) + 1))});
  }
  return nets;
}

// From a line such as `input \D[3:0];`.
Port port_in(std::string_view line) {
  line = line.substr(line.find('\\') + 1);
  const std::size_t range =
      line.ends_with(":0];") || line.ends_with("[?];") ? line.rfind('[') : line.size() - 1;
  return {std::string(line.substr(0, range))};
}

void read_pins(Gate& gate, std::string_view line) {
  if (line.starts_with("input ")) {
    const std::vector<Net> nets = nets_in(line);
    gate.inputs.push_back(nets.empty() ? Net{} : nets.back());
  } else if (line.starts_with("outputs ")) {
    gate.outputs = nets_in(line);
  } else if (line.starts_with("parameters ")) {
    for (const auto word : split(line.substr(line.find(' ') + 1), ' ')) {
      gate.parameters.push_back(
          static_cast<std::uint32_t>(number_at(word.substr(word.find('=') + 1))));
    }
  }
}

// A module's first gate is itself, seen from within.
void connect_ports(Module& module) {
  if (module.gates.empty()) return;
  const Gate self = module.gates.front();
  if (self.outputs.size() != module.inputs.size() || self.inputs.size() != module.outputs.size()) {
    throw ToolError("the ports of " + module.name + " are not as expected");
  }
  for (std::size_t i = 0; i < self.outputs.size(); ++i) module.inputs[i].net = self.outputs[i];
  for (std::size_t i = 0; i < self.inputs.size(); ++i) module.outputs[i].net = self.inputs[i];
  module.has_body = true;
  module.gates.erase(module.gates.begin());
  for (std::size_t i = 0; i < module.gates.size(); ++i) {
    for (const Net net : module.gates[i].outputs) module.drivers[net.id] = i;
  }
}

// The parameters are words of 32 bits, the lowest first. In some kinds, a word of unknown bits
// follows each. An undriven Z counts as unknown.
char constant_bit(const Gate& gate, std::size_t bit) {
  if (gate.type == "$const_X" || gate.type == "$const_Z") return 'x';
  if (gate.type == "$const_SB32") bit = std::min<std::size_t>(bit, 31);
  const auto is_set = [&](std::size_t word) {
    return word < gate.parameters.size() && (gate.parameters[word] >> bit % 32 & 1U) != 0;
  };
  const std::size_t stride = gate.type == "$const_UL32" || gate.type == "$const_log" ? 2 : 1;
  if (stride == 2 && is_set(bit / 32 * 2 + 1)) return 'x';
  return is_set(bit / 32 * stride) ? '1' : '0';
}

// The lowest first.
std::vector<Net> parts_of(const Module& module, Net net) {
  const Gate* gate = module.driver(net);
  if (gate == nullptr || !gate->is_concatenation()) return {net};
  std::vector<Net> parts;
  for (auto part = gate->inputs.rbegin(); part != gate->inputs.rend(); ++part) {
    append(parts, parts_of(module, *part));
  }
  return parts;
}

bool add_labels(const Module& module, Net condition, Cases& cases) {
  const Gate* gate = module.driver(condition);
  if (gate == nullptr || condition.bits != 1) return false;
  if (gate->type == "$or") {
    return add_labels(module, gate->inputs.at(0), cases) &&
           add_labels(module, gate->inputs.at(1), cases);
  }
  if (gate->type != "$eq") return false;
  const auto label = module.constant(gate->inputs.at(1));
  if (!label || label->find('x') != std::string::npos) return false;
  if (cases.subject.id == 0) cases.subject = gate->inputs.at(0);
  cases.labels.back().push_back(*label);
  return cases.subject.id == gate->inputs.at(0).id;
}

}  // namespace

bool Gate::is_wire() const {
  return is_among(type, "$signal $isignal $output $ioutput $port $nop $enable");
}

const Gate* Module::driver(Net net) const {
  const auto found = drivers.find(net.id);
  return found == drivers.end() ? nullptr : &gates[found->second];
}

std::optional<std::string> Module::constant(Net net) const {
  const Gate* gate = driver(net);
  if (gate == nullptr) return std::nullopt;
  std::string bits;
  if (gate->type.starts_with("$const_")) {
    for (std::size_t bit = net.bits; bit-- > 0;) bits += constant_bit(*gate, bit);
    return bits;
  }
  if (gate->type == "$extract") {
    const auto whole = constant(gate->inputs.at(0));
    if (!whole) return std::nullopt;
    return whole->substr(whole->size() - gate->parameters.at(0) - net.bits, net.bits);
  }
  if (!gate->is_concatenation()) return std::nullopt;
  for (const Net input : gate->inputs) {
    const auto part = constant(input);
    if (!part) return std::nullopt;
    bits += *part;
  }
  return bits;
}

std::optional<Cases> Module::cases(const Gate& choice) const {
  Cases found{};
  std::size_t count = 0;
  for (const Net condition : parts_of(*this, choice.inputs.at(0))) {
    found.labels.emplace_back();
    if (!add_labels(*this, condition, found)) return std::nullopt;
    count += found.labels.back().size();
  }
  found.is_full = found.subject.bits < 32 && count == std::size_t{1} << found.subject.bits;
  return found;
}

Netlist parse_netlist(std::string_view dump) {
  Netlist netlist;
  std::string place;
  while (!dump.empty()) {
    const std::string_view line = trim(take_line(dump));
    if (line.starts_with("module ") && line.find("} \\") != line.npos) {
      netlist.push_back({std::string(line.substr(line.find('\\')))});
    }
    if (netlist.empty() || line.ends_with(": $top")) continue;
    Module& module = netlist.back();
    if (line.starts_with("# ")) {
      place = line.substr(2, line.rfind(':') - 2);
    } else if (line.starts_with("instance ")) {
      const std::size_t name = line.find(' ') + 1;
      module.gates.push_back({std::string(line.substr(name, line.find("{i") - name)),
                              std::string(line.substr(line.find("}: ") + 3)),
                              std::exchange(place, "")});
    } else if (!module.gates.empty()) {
      read_pins(module.gates.back(), line);
    } else if (line.starts_with("input ")) {
      module.inputs.push_back(port_in(line));
    } else if (line.starts_with("output ") || line.starts_with("inout ")) {
      module.outputs.push_back(port_in(line));
    }
  }
  for (Module& module : netlist) connect_ports(module);
  if (netlist.empty() || !netlist.front().has_body) throw ToolError("GHDL printed no netlist");
  return netlist;
}

const Module& module_of(const Netlist& netlist, const Gate& instance) {
  if (std::ranges::count(netlist, instance.type, &Module::name) != 1) {
    throw ToolError("GHDL's netlist does not tell which module is meant by " +
                    instance.type.substr(1));
  }
  return *std::ranges::find(netlist, instance.type, &Module::name);
}

bool is_clock(const Netlist& netlist, const Module& module, Net net) {
  for (const Gate& gate : module.gates) {
    for (std::size_t i = 0; i < gate.inputs.size(); ++i) {
      if (gate.inputs[i].id != net.id) continue;
      if (gate.type == "$posedge" || gate.type == "$negedge") return true;
      if (gate.type.starts_with('\\')) {
        const Module& inner = module_of(netlist, gate);
        if (is_clock(netlist, inner, inner.inputs.at(i).net)) return true;
      } else if (gate.is_wire() || gate.type == "$not") {
        if (is_clock(netlist, module, gate.outputs.at(0))) return true;
      }
    }
  }
  return false;
}

}  // namespace roundfold::ghdl
