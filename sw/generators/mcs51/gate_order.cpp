#include "sw/generators/mcs51/gate_order.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <stdexcept>

namespace roundfold::generators::mcs51 {
namespace {

using sboxes::Circuit;
using sboxes::input_count;
using Signal = std::uint8_t;
using Signals = std::uint64_t;

constexpr Signal no_signal = 63;
constexpr Signals only(std::size_t signal) { return Signals{1} << signal; }

// One gate, with the moves before it. Each instruction takes one cycle.
struct Step {
  enum class Fetch : std::uint8_t { none, load, store_and_load, exchange };

  Signal gate = no_signal;
  Signal held = no_signal;  // the operand in the accumulator
  Signal other = no_signal;
  Fetch fetch = Fetch::none;
  bool stores_held = false;
  bool replaces_other = false;  // `xrl direct, a`, which leaves the accumulator as it is

  [[nodiscard]] std::size_t cycles() const {
    const std::size_t fetching = fetch == Fetch::none ? 0 : fetch == Fetch::store_and_load ? 2 : 1;
    return fetching + (stores_held ? 1 : 0) + 1;
  }
};

struct Node {
  Signals known = only(input_count) - 1;
  Signal held = no_signal;
  bool owes_store = false;  // what is held is still needed, and is nowhere else
  std::size_t cycles = 0;
  std::size_t parent = 0;
  Step step{};

  [[nodiscard]] std::size_t cost() const { return 2 * cycles + (owes_store ? 1 : 0); }
};

// A beam search, one gate deeper at a time.
class Ordering {
 public:
  Ordering(const Circuit& circuit, std::size_t breadth) : circuit_(circuit) {
    for (std::size_t g = 0; g < circuit.gates.size(); ++g) {
      for (const int side : {0, 1})
        readers_.at(circuit.gates[g].inputs.at(side)) |= only(g + input_count);
    }
    // An output's reader never comes.
    for (const Signal output : circuit.outputs) readers_.at(output) |= only(no_signal);

    nodes_.reserve(breadth * circuit.gates.size() + 1);
    nodes_.emplace_back();
    for (std::size_t depth = 0; depth < circuit.gates.size(); ++depth) deepen(breadth);
  }

  [[nodiscard]] bool is_needed(Signal signal, Signals known) const {
    return (readers_[signal] & ~known) != 0;
  }

  [[nodiscard]] const Node& best() const { return nodes_[layer_]; }

  [[nodiscard]] std::vector<Node> path() const {
    std::vector<Node> path;
    for (std::size_t at = layer_; at != 0; at = nodes_[at].parent) path.push_back(nodes_[at]);
    std::ranges::reverse(path);
    return path;
  }

 private:
  void deepen(std::size_t breadth) {
    candidates_.clear();
    for (std::size_t parent = layer_; parent < nodes_.size(); ++parent) expand(parent);
    layer_ = nodes_.size();

    // Costs span a few values, so this is quicker than a sort, and as repeatable.
    const auto [least, most] = std::ranges::minmax(candidates_, {}, &Node::cost);
    for (std::size_t cost = least.cost(); cost <= most.cost(); ++cost) {
      for (const Node& node : candidates_) {
        if (node.cost() == cost && !is_kept(node)) nodes_.push_back(node);
        if (nodes_.size() - layer_ == breadth) return;
      }
    }
  }

  [[nodiscard]] bool is_kept(const Node& node) const {
    return std::ranges::any_of(std::span(nodes_).subspan(layer_), [&](const Node& kept) {
      return kept.known == node.known && kept.held == node.held &&
             kept.owes_store == node.owes_store;
    });
  }

  void expand(std::size_t parent) {
    const Signals known = nodes_[parent].known;
    for (std::size_t g = 0; g < circuit_.gates.size(); ++g) {
      const auto gate = static_cast<Signal>(g + input_count);
      const auto [a, b, unused] = circuit_.gates[g].inputs;
      const Signals operands = only(a) | only(b);
      if ((known & (operands | only(gate))) != operands) continue;
      if (nodes_[parent].held != b) fetch(parent, {.gate = gate, .held = a, .other = b});
      if (nodes_[parent].held != a) fetch(parent, {.gate = gate, .held = b, .other = a});
    }
  }

  void fetch(std::size_t parent, Step step) {
    const Node& from = nodes_[parent];
    if (from.held == step.held) return operate(parent, step, !from.owes_store);
    step.fetch = from.owes_store ? Step::Fetch::store_and_load : Step::Fetch::load;
    operate(parent, step, true);
    step.fetch = Step::Fetch::exchange;
    if (from.owes_store) operate(parent, step, false);
  }

  void operate(std::size_t parent, Step step, bool held_is_stored) {
    const Node& from = nodes_[parent];
    const Signals known = from.known | only(step.gate);
    const bool owes_store = is_needed(step.held, known) && !held_is_stored;
    if (!is_needed(step.other, known)) {
      Step in_memory = step;
      in_memory.replaces_other = true;
      candidates_.push_back(
          {known, step.held, owes_store, from.cycles + step.cycles(), parent, in_memory});
    }
    step.stores_held = owes_store;
    candidates_.push_back({known, step.gate, true, from.cycles + step.cycles(), parent, step});
  }

  const Circuit& circuit_;
  std::array<Signals, no_signal + 1> readers_{};
  std::vector<Node> nodes_;
  std::size_t layer_ = 0;  // where the deepest nodes start, cheapest first
  std::vector<Node> candidates_;
};

const char* mnemonic_of(const sboxes::Gate& gate) {
  if (gate.function == sboxes::a_and_b) return "anl";
  if (gate.function == sboxes::a_or_b) return "orl";
  if (gate.function == sboxes::a_xor_b) return "xrl";
  throw std::logic_error("the 8052 has no instruction for a gate");
}

}  // namespace

std::size_t circuit_cycles(const Circuit& circuit, std::size_t breadth) {
  const Node best = Ordering(circuit, breadth).best();
  return best.cycles + (best.owes_store ? 1 : 0);
}

Word apply_circuit(Listing& out, const Circuit& circuit, const Word& inputs, Word& spare) {
  std::map<Signal, Operand> places;
  for (Signal input = 0; input < input_count; ++input) places[input] = inputs[input];
  const auto store = [&](Signal signal) {
    if (spare.empty()) throw std::logic_error("an S-box needs more spare bytes");
    write(out, places[signal] = spare.back());
    spare.pop_back();
  };

  const Ordering ordering(circuit, full_breadth);
  Signal held = no_signal;
  for (const Node& node : ordering.path()) {
    const Step& step = node.step;
    if (step.fetch == Step::Fetch::store_and_load) store(held);
    if (step.fetch == Step::Fetch::exchange) {
      read(out, "xch", places[held] = places.extract(step.held).mapped());
    } else if (step.fetch != Step::Fetch::none) {
      read(out, "mov", places.at(step.held));
    }
    if (step.stores_held) store(step.held);

    const char* mnemonic = mnemonic_of(circuit.gates[step.gate - input_count]);
    if (step.replaces_other) {
      places[step.gate] = places.extract(step.other).mapped();
      out.op("{} {}, a", mnemonic, direct(places[step.gate]));
    } else {
      read(out, mnemonic, places.at(step.other));
    }
    for (const Signal operand : {step.held, step.other}) {
      if (places.contains(operand) && !ordering.is_needed(operand, node.known)) {
        spare.push_back(places.extract(operand).mapped());
      }
    }
    held = node.held;
  }
  if (ordering.best().owes_store) store(held);

  Word outputs;
  for (const Signal output : circuit.outputs) outputs.push_back(places.at(output));
  return outputs;
}

}  // namespace roundfold::generators::mcs51
