#include "verif/formal/query.hpp"

#include <fmt/format.h>

#include "support/job.hpp"

namespace roundfold::formal {
namespace {

// For each node, whether the bit depends on it.
std::vector<bool> cone_of(const Circuit& circuit, Literal bit) {
  std::vector<bool> cone(circuit.nodes());
  cone[node_of(bit)] = true;
  for (std::size_t node = node_of(bit); node >= circuit.first_gate(); --node) {
    if (!cone[node]) continue;
    const Circuit::Gate& gate = circuit.gates[node - circuit.first_gate()];
    cone[node_of(gate.left)] = true;
    cone[node_of(gate.right)] = true;
  }
  return cone;
}

std::string term(Literal literal) {
  const std::string name = node_of(literal) == 0 ? "false" : fmt::format("n{}", node_of(literal));
  return is_complement(literal) ? "(not " + name + ")" : name;
}

// Nested lets, and not a variable for each gate, let the solver merge gates that are alike.
std::string query_text(const Circuit& circuit, Literal bit) {
  const std::vector<bool> cone = cone_of(circuit, bit);
  std::string declarations;
  std::string lets;
  std::size_t depth = 0;
  for (std::size_t node = 1; node < circuit.nodes(); ++node) {
    if (!cone[node]) continue;
    if (node < circuit.first_gate()) {
      declarations += fmt::format("(declare-const n{} Bool)\n", node);
      continue;
    }
    const Circuit::Gate& gate = circuit.gates[node - circuit.first_gate()];
    lets += fmt::format("(let ((n{} (and {} {})))\n", node, term(gate.left), term(gate.right));
    ++depth;
  }
  return fmt::format("(push)\n{}(assert\n{}{}\n{})\n(check-sat-using sat)\n(pop)\n", declarations,
                     lets, term(bit ^ 1), std::string(depth, ')'));
}

}  // namespace

const ToolSpec z3_spec{
    .name = "z3", .program = "z3", .variable = "ROUNDFOLD_Z3", .remedy = "install Debian's z3"};

std::string script_for_bits(const Circuit& circuit, const Wire& bits) {
  std::string script;
  for (const auto& [place, bit] : bits) script += query_text(circuit, bit);
  return script;
}

std::optional<std::size_t> first_low_bit(std::string_view answers, const Wire& bits) {
  for (const auto& [place, bit] : bits) {
    const std::string_view answer = take_line(answers);
    if (answer == "sat") return place;
    if (answer != "unsat") throw JobFailure("z3 answered " + excerpt(answer));
  }
  return std::nullopt;
}

}  // namespace roundfold::formal
