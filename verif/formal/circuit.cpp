#include "verif/formal/circuit.hpp"

#include <sstream>

#include "support/job.hpp"

namespace roundfold::formal {
namespace {

void require(bool condition, const std::string& what) {
  if (!condition) throw JobFailure("Yosys's circuit is not as expected: " + what);
}

// At least `least` of them.
std::vector<Literal> numbers_in_line(std::istream& text, std::size_t least) {
  std::string line;
  std::getline(text, line);
  std::istringstream words(line);
  std::vector<Literal> numbers;
  for (Literal number = 0; words >> number;) numbers.push_back(number);
  require(numbers.size() >= least, "a line is too short");
  return numbers;
}

void read_wires(const std::string& map, Circuit& circuit) {
  std::istringstream lines(map);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string kind;
    std::string name;
    Literal literal = 0;
    std::size_t bit = 0;
    if (!(words >> kind >> literal >> bit >> name) || kind != "wire") continue;
    if (name.starts_with('$')) continue;
    require(node_of(literal) < circuit.nodes(), name + " has no node");
    circuit.wires[name][bit] = literal;
  }
}

// The map leaves out constant bits, so outputs are named from symbols such as "o3 bound_o[0]".
void name_outputs(std::istream& symbols, const std::vector<Literal>& outputs, Circuit& circuit) {
  for (std::string line; std::getline(symbols, line) && line != "c";) {
    std::istringstream words(line);
    char kind = 0;
    std::size_t number = 0;
    if (!(words >> kind >> number) || kind != 'o') continue;
    require(number < outputs.size() && node_of(outputs[number]) < circuit.nodes(), line);
    for (std::string name; words >> name;) {
      const std::size_t bracket = name.find('[');
      const std::size_t bit =
          bracket == std::string::npos ? 0 : std::stoul(name.substr(bracket + 1));
      circuit.wires[name.substr(0, bracket)][bit] = outputs[number];
    }
  }
}

void join_assertions(Circuit& circuit) {
  std::vector<Literal> assertions;
  for (const auto& [name, bits] : circuit.wires) {
    if (is_assertion(name)) assertions.push_back(circuit.bit(name));
  }
  // With no assertions there is no such output, so that nothing is claimed of them.
  if (!assertions.empty()) circuit.wires["assertions_o"][0] = circuit.conjunction(assertions);
}

}  // namespace

Literal Circuit::conjunction(const std::vector<Literal>& literals) {
  Literal all = 1;
  for (const Literal literal : literals) {
    gates.push_back({all, literal});
    all = static_cast<Literal>(2 * (nodes() - 1));
  }
  return all;
}

const Wire& Circuit::wire(const std::string& name) const {
  require(wires.contains(name), name + " is missing");
  return wires.at(name);
}

Literal Circuit::bit(const std::string& name) const {
  require(wire(name).size() == 1, name + " is not one bit");
  return wire(name).begin()->second;
}

std::uint64_t Circuit::constant(const std::string& name) const {
  std::uint64_t value = 0;
  for (const auto& [place, literal] : wire(name)) {
    require(node_of(literal) == 0 && place < 64, name + " is not a constant");
    value |= std::uint64_t{literal} << place;
  }
  return value;
}

Circuit read_circuit(const std::string& aiger, const std::string& map) {
  std::istringstream text(aiger);
  std::string magic;
  text >> magic;
  require(magic == "aag", "it is not ASCII AIGER");
  const auto header = numbers_in_line(text, 5);
  require(header.size() == 5, "it has assertions or assumptions of its own");
  const std::size_t flip_flops = header[2];
  const std::size_t gates = header[4];

  Circuit circuit;
  const auto read_node = [&](std::size_t least) {
    auto numbers = numbers_in_line(text, least);
    require(numbers[0] == 2 * circuit.nodes(), "its nodes are out of order");
    return numbers;
  };
  for (; circuit.inputs < header[1]; ++circuit.inputs) read_node(1);
  while (circuit.next_states.size() < flip_flops) circuit.next_states.push_back(read_node(2)[1]);
  std::vector<Literal> outputs(header[3]);
  for (Literal& output : outputs) output = numbers_in_line(text, 1)[0];
  while (circuit.gates.size() < gates) {
    const auto gate = read_node(3);
    require(gate[1] < gate[0] && gate[2] < gate[0], "a gate comes before its operand");
    circuit.gates.push_back({gate[1], gate[2]});
  }
  for (const Literal next : circuit.next_states) {
    require(node_of(next) < circuit.nodes(), "a flip-flop has no source");
  }
  read_wires(map, circuit);
  name_outputs(text, outputs, circuit);
  join_assertions(circuit);
  return circuit;
}

}  // namespace roundfold::formal
