// A move picks a gate, finds the inputs on which its value matters, and makes those values in
// another way. Every circuit on the walk is therefore right, and only its cost changes.
#include "tools/sboxes/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <random>

namespace roundfold::sboxes {
namespace {

using Signal = std::uint8_t;
using Signals = std::vector<Signal>;

constexpr double first_temperature = 0.8;
constexpr double last_temperature = 0.3;
constexpr int tries_at_an_outer_gate = 20;

// What a signal must be, where it matters.
struct Goal {
  TruthTable values;
  TruthTable care;

  [[nodiscard]] bool met_by(TruthTable table) const { return ((table ^ values) & care) == 0; }
};

Signal add_gate(Circuit& circuit, const Gate& gate) {
  circuit.gates.push_back(gate);
  return static_cast<Signal>(input_count + circuit.gates.size() - 1);
}

// Each output as a sum of products. No S-box output is constant, so no sum is empty.
Circuit algebraic_normal_form(const Sbox& sbox, std::uint8_t input_flips) {
  Circuit circuit{.gates = {}, .outputs = {}, .input_flips = input_flips};
  std::array<Signal, 16> products{};
  Sbox coefficients{};
  for (unsigned term = 0; term < 16; ++term) coefficients[term] = sbox[term ^ input_flips];
  for (Signal input = 0; input < input_count; ++input) {
    const unsigned bit = 1U << input;
    products[bit] = input;
    for (unsigned rest = 1; rest < bit; ++rest) {
      products[bit | rest] = add_gate(circuit, {a_and_b, {products[rest], input, input}});
    }
    for (unsigned term = 0; term < 16; ++term) {
      if ((term & bit) != 0) coefficients[term] ^= coefficients[term ^ bit];
    }
  }
  for (std::size_t j = 0; j < 4; ++j) {
    std::optional<Signal> sum;
    for (unsigned term = 1; term < 16; ++term) {
      if ((coefficients[term] >> j & 1) == 0) continue;
      const Signal product = products[term];
      sum = sum ? add_gate(circuit, {a_xor_b, {*sum, product, product}}) : product;
    }
    circuit.outputs[j] = sum.value();
  }
  return circuit;
}

// Puts `replacement` wherever `replaced` was read, drops unused gates and restores their order.
Circuit rewired(const Circuit& circuit, Signal replaced, Signal replacement) {
  Circuit result{.gates = {}, .outputs = {}, .input_flips = circuit.input_flips};
  result.gates.reserve(circuit.gates.size() + 2);
  std::array<Signal, 256> renamed{};
  const auto keep = [&](const auto& self, Signal signal) -> Signal {
    if (signal == replaced) signal = replacement;
    if (signal < input_count) return signal;
    if (renamed[signal] == 0) {
      Gate gate = circuit.gates[signal - input_count];
      for (Signal& input : gate.inputs) input = self(self, input);
      renamed[signal] = add_gate(result, gate);
    }
    return renamed[signal];
  };
  for (std::size_t j = 0; j < 4; ++j) result.outputs[j] = keep(keep, circuit.outputs[j]);
  return result;
}

class Mover {
 public:
  explicit Mover(const Search& search) : gate_set_(search.gates), random_(search.seed) {}

  std::optional<Circuit> neighbour(const Circuit& circuit) {
    circuit_ = circuit;
    const auto chosen = static_cast<Signal>(input_count + below(circuit.gates.size()));
    const Goal goal = free_from(chosen);
    std::optional<Signal> replacement = existing_signal(goal);
    if (!replacement) replacement = below(2) == 0 ? one_gate(goal) : two_gates(goal);
    if (!replacement) return std::nullopt;
    return rewired(circuit_, chosen, *replacement);
  }

  double fraction() { return std::ldexp(static_cast<double>(random_() >> 11), -53); }

 private:
  // The standard distributions differ between libraries.
  std::size_t below(std::size_t limit) { return (random_() >> 32) * limit >> 32; }

  // Works out all signals, and lists as usable those that do not depend on `chosen`.
  Goal free_from(Signal chosen) {
    std::array<TruthTable, 256> if_flipped;
    std::array<bool, 256> depends{};
    usable_ = {0, 1, 2, 3};
    std::ranges::copy(input_tables, tables_.begin());
    std::ranges::copy(input_tables, if_flipped.begin());
    Signal signal = input_count;
    for (const auto& [function, inputs] : circuit_.gates) {
      const auto [a, b, c] = inputs;
      if_flipped[signal] = tables_[signal] = evaluate(function, tables_[a], tables_[b], tables_[c]);
      depends[signal] = signal == chosen || depends[a] || depends[b] || depends[c];
      if (signal == chosen) {
        if_flipped[signal] ^= 0xFFFF;
      } else if (depends[signal]) {
        if_flipped[signal] = evaluate(function, if_flipped[a], if_flipped[b], if_flipped[c]);
      } else {
        usable_.push_back(signal);
      }
      ++signal;
    }
    Goal goal{tables_[chosen], 0};
    for (const Signal output : circuit_.outputs) {
      goal.care |= static_cast<TruthTable>(tables_[output] ^ if_flipped[output]);
    }
    return goal;
  }

  std::optional<Signal> existing_signal(Goal goal) {
    const auto found =
        std::ranges::find_if(usable_, [&](Signal signal) { return goal.met_by(tables_[signal]); });
    return found == usable_.end() ? std::nullopt : std::optional(*found);
  }

  void list_two_input_gates(Goal goal, Signal a, Signal b) {
    const auto offer = [&](unsigned table, const Gate& gate) {
      if (goal.met_by(static_cast<TruthTable>(table))) found_.push_back(gate);
    };
    offer(tables_[a] & tables_[b], {a_and_b, {a, b, b}});
    offer(tables_[a] | tables_[b], {a_or_b, {a, b, b}});
    offer(tables_[a] ^ tables_[b], {a_xor_b, {a, b, b}});
    if (gate_set_ == GateSet::and_or_xor) return;
    offer(~tables_[a] & tables_[b], {not_a_and_b, {a, b, b}});
    offer(~tables_[b] & tables_[a], {not_a_and_b, {b, a, a}});
  }

  // Rows of the function that the goal leaves open are filled at random.
  void list_three_input_gate(Goal goal, Signal a, Signal b, Signal c) {
    unsigned ones = 0;
    unsigned open = 0;
    for (unsigned row = 0; row < 8; ++row) {
      const auto is = [&](Signal signal, unsigned bit) {
        return (row & bit) != 0 ? tables_[signal] : ~tables_[signal];
      };
      const unsigned here = goal.care & is(a, 4) & is(b, 2) & is(c, 1);
      const unsigned set = here & goal.values;
      if (set != 0 && set != here) return;
      if (set != 0) ones |= 1U << row;
      if (here == 0 && row != 0) open |= 1U << row;
    }
    if ((ones & 1) != 0) return;
    found_.push_back({static_cast<std::uint8_t>(ones | (open & random_())), {a, b, c}});
  }

  std::optional<Signal> one_gate(Goal goal) {
    found_.clear();
    for (std::size_t i = 0; i < usable_.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (gate_set_ != GateSet::three_inputs) {
          list_two_input_gates(goal, usable_[i], usable_[j]);
          continue;
        }
        for (std::size_t k = 0; k < j; ++k) {
          list_three_input_gate(goal, usable_[i], usable_[j], usable_[k]);
        }
      }
    }
    if (found_.empty()) return std::nullopt;
    return add_gate(circuit_, found_[below(found_.size())]);
  }

  std::uint8_t any_function() {
    constexpr std::array functions{a_and_b, a_or_b, a_xor_b, not_a_and_b};
    if (gate_set_ == GateSet::three_inputs) return static_cast<std::uint8_t>(2 * below(128));
    return functions[below(gate_set_ == GateSet::and_or_xor ? 3 : 4)];
  }

  // Guesses the outer gate and all its inputs but one, which leaves a goal for that one.
  std::optional<Signal> two_gates(Goal goal) {
    const bool has_three = gate_set_ == GateSet::three_inputs;
    for (int tried = 0; tried < tries_at_an_outer_gate; ++tried) {
      Gate outer{any_function(), {}};
      for (Signal& input : outer.inputs) input = usable_[below(usable_.size())];
      const std::size_t open = below(2);
      const auto output_if = [&](TruthTable value) {
        const auto [a, b, c] = outer.inputs;
        return evaluate(outer.function, open == 0 ? value : tables_[a],
                        open == 1 ? value : tables_[b], tables_[c]);
      };
      const TruthTable wrong_if_clear = output_if(0) ^ goal.values;
      const TruthTable wrong_if_set = output_if(0xFFFF) ^ goal.values;
      if ((wrong_if_clear & wrong_if_set & goal.care) != 0) continue;

      const auto care = static_cast<TruthTable>((wrong_if_clear | wrong_if_set) & goal.care);
      const std::optional<Signal> inner = one_gate({wrong_if_clear, care});
      if (!inner) return std::nullopt;
      outer.inputs[open] = *inner;
      if (!has_three) outer.inputs[2] = outer.inputs[1];
      return add_gate(circuit_, outer);
    }
    return std::nullopt;
  }

  GateSet gate_set_;
  std::mt19937_64 random_;
  Circuit circuit_{};
  std::array<TruthTable, 256> tables_{};
  Signals usable_;
  std::vector<Gate> found_;
};

std::string text_of(const Circuit& circuit) {
  const auto letter = [](std::uint8_t signal) { return static_cast<char>('a' + signal); };
  std::string text;
  for (const auto& [function, inputs] : circuit.gates) {
    const char sign = function == a_xor_b ? '^' : function == a_and_b ? '&' : '|';
    text += {letter(inputs[0]), sign, letter(inputs[1]), ' '};
  }
  for (const std::uint8_t output : circuit.outputs) text += letter(output);
  return text;
}

}  // namespace

Circuit anneal(const Sbox& sbox, const Search& search) {
  Mover mover(search);
  Circuit current = rewired(algebraic_normal_form(sbox, search.input_flips), 0, 0);
  double current_cost = search.cost(current);
  Circuit best = current;
  double best_cost = current_cost;
  for (std::uint64_t move = 0; move < search.moves; ++move) {
    std::optional<Circuit> next = mover.neighbour(current);
    if (!next) continue;
    const double progress = static_cast<double>(move) / static_cast<double>(search.moves);
    const double temperature = std::lerp(first_temperature, last_temperature, progress);
    const double cost = search.cost(*next);
    if (mover.fraction() >= std::exp((current_cost - cost) / temperature)) continue;
    current = std::move(*next);
    current_cost = cost;
    if (cost < best_cost) {
      best = current;
      best_cost = cost;
    }
  }
  return best;
}

void print_row(const CircuitPair& pair, double forward_cycles, double inverse_cycles) {
  fmt::print("    {{{},  // {} and {} cycles a byte\n", pair.forward.input_flips, forward_cycles,
             inverse_cycles);
  fmt::print("     \"{}\",\n     \"{}\"}},\n", text_of(pair.forward), text_of(pair.inverse));
  std::fflush(stdout);
}

}  // namespace roundfold::sboxes
