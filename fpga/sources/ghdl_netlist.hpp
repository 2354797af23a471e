// The netlist that `ghdl --synth --out=dump` prints. Unlike GHDL's Verilog, it leaves nothing out.
#pragma once

#include <map>
#include <optional>

#include "support/text.hpp"

namespace roundfold::ghdl {

struct Net {
  std::uint64_t id = 0;  // 0 if nothing is connected
  std::size_t bits = 0;
};

struct Gate {
  std::string name;
  std::string type;   // GHDL's own, such as $mux2, or a module's name after a backslash
  std::string place;  // FILE:LINE, if GHDL knows it
  std::vector<std::uint32_t> parameters{};
  std::vector<Net> inputs{};
  std::vector<Net> outputs{};

  // Without the blocks and processes that it is in.
  [[nodiscard]] std::string signal_name() const {
    return name.substr(name.find_last_of("\\.") + 1);
  }

  // Whether its output is just its first input.
  [[nodiscard]] bool is_wire() const;
  [[nodiscard]] bool is_concatenation() const { return type.starts_with("$concat"); }
};

struct Port {
  std::string name;
  Net net{};
};

// A $pmux that chooses by comparing one net with constants, as a case statement does.
struct Cases {
  Net subject;
  std::vector<Strings> labels;  // for each input after the default, in binary
  bool is_full;                 // so the default is only for values such as 'U'
};

struct Module {
  std::string name;
  std::vector<Port> inputs{};
  std::vector<Port> outputs{};
  bool has_body = false;
  std::vector<Gate> gates{};
  std::map<std::uint64_t, std::size_t> drivers{};  // the index of each net's gate

  // Null for an input of the module.
  [[nodiscard]] const Gate* driver(Net net) const;

  // In binary with x for what is unknown, the highest bit first.
  [[nodiscard]] std::optional<std::string> constant(Net net) const;

  [[nodiscard]] std::optional<Cases> cases(const Gate& choice) const;
};

// The top comes first. Throws ToolError.
using Netlist = std::vector<Module>;
Netlist parse_netlist(std::string_view dump);

const Module& module_of(const Netlist& netlist, const Gate& instance);

// Whether the edges of this input clock anything.
bool is_clock(const Netlist& netlist, const Module& module, Net net);

}  // namespace roundfold::ghdl
