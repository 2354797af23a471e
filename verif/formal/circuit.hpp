// A design as Yosys writes it in the AIGER format: inputs, flip-flops on one clock, and AND gates.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace roundfold::formal {

// Twice the number of a node, plus one for its complement. Node 0 is false.
using Literal = std::uint32_t;

constexpr std::size_t node_of(Literal literal) { return literal / 2; }
constexpr bool is_complement(Literal literal) { return literal % 2 == 1; }

using Wire = std::map<std::size_t, Literal>;  // by the place of each bit

constexpr bool is_assertion(std::string_view wire) { return wire.ends_with(".asserted"); }

// Nodes are numbered from 1: the inputs, the flip-flops, and the gates, each after its operands.
// No flip-flop has an initial value.
struct Circuit {
  struct Gate {
    Literal left;
    Literal right;
  };

  std::size_t inputs = 0;
  std::vector<Literal> next_states;
  std::vector<Gate> gates;

  // Outputs are whole; elsewhere a bit that is constant or unused is absent.
  std::map<std::string, Wire> wires;

  [[nodiscard]] std::size_t first_flip_flop() const { return 1 + inputs; }
  [[nodiscard]] std::size_t first_gate() const { return first_flip_flop() + next_states.size(); }
  [[nodiscard]] std::size_t nodes() const { return first_gate() + gates.size(); }
  [[nodiscard]] bool is_input(std::size_t node) const { return node >= 1 && node <= inputs; }

  // Adds the gates for it.
  Literal conjunction(const std::vector<Literal>& literals);

  // These three throw JobFailure if there is no such wire.
  [[nodiscard]] const Wire& wire(const std::string& name) const;
  [[nodiscard]] Literal bit(const std::string& name) const;
  [[nodiscard]] std::uint64_t constant(const std::string& name) const;
};

// From the two files of `write_aiger -ascii -symbols -vmap`. It adds the wire assertions_o, which
// is high while every assertion holds. Throws JobFailure.
Circuit read_circuit(const std::string& aiger, const std::string& map);

}  // namespace roundfold::formal
