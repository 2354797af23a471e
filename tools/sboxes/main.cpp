// Prints sw/cpu/serpent_circuits.hpp.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <string_view>

#include "sw/cpu/serpent_sboxes.hpp"
#include "tools/sboxes/search.hpp"

namespace roundfold::sboxes {
namespace {

constexpr std::uint64_t usual_runs = 24;
constexpr std::size_t gates_a_line = 4;

// The linear transform finishes some words sooner than others, and needs some later. These are
// such leads, in gates.
struct Slack {
  std::array<int, 4> inputs;
  std::array<int, 4> outputs;
};
constexpr Slack forward_slack{{0, 3, 0, 2}, {0, 2, 1, 2}};
constexpr Slack inverse_slack{{1, 1, 1, 0}, {0, 0, 0, 1}};

int delay(const Circuit& circuit, const Slack& slack) {
  std::array<int, 256> ready;
  std::size_t signal = 0;
  for (const int lead : slack.inputs) ready[signal++] = -lead;
  for (const auto& [function, inputs] : circuit.gates) {
    ready[signal++] = 1 + std::max({ready[inputs[0]], ready[inputs[1]], ready[inputs[2]]});
  }
  int latest = 0;
  for (std::size_t j = 0; j < 4; ++j) {
    latest = std::max(latest, ready[circuit.outputs[j]] - slack.outputs[j]);
  }
  return latest;
}

// VPTERNLOG overwrites its first input, so that should be one that nothing reads later.
Circuit with_dying_inputs_first(Circuit circuit) {
  std::vector<std::uint8_t> needed(circuit.outputs.begin(), circuit.outputs.end());
  for (auto gate = circuit.gates.rbegin(); gate != circuit.gates.rend(); ++gate) {
    auto& inputs = gate->inputs;
    const auto dies = [&](std::uint8_t signal) { return std::ranges::count(needed, signal) == 0; };
    const auto place =
        static_cast<std::size_t>(std::ranges::find_if(inputs, dies) - inputs.begin());
    if (place < inputs.size()) {
      std::array<TruthTable, 3> rows{0xF0, 0xCC, 0xAA};
      std::swap(rows[0], rows[place]);
      std::swap(inputs[0], inputs[place]);
      gate->function =
          static_cast<std::uint8_t>(evaluate(gate->function, rows[0], rows[1], rows[2]));
    }
    needed.insert(needed.end(), inputs.begin(), inputs.end());
  }
  return circuit;
}

struct Table {
  const char* name;
  const char* purpose;
  GateSet gates;
  std::uint64_t moves;
  double delay_in_gates;  // what a step of delay is worth
};

constexpr std::array tables{
    Table{"serpent_small_circuits", "The fewest gates of two inputs.", GateSet::with_and_not,
          200'000, 0.1},
    Table{"serpent_quick_circuits", "For a lone block, whose time is its longest chain of gates.",
          GateSet::with_and_not, 200'000, 1.5},
    Table{"serpent_three_input_circuits", "The fewest gates of three inputs.",
          GateSet::three_inputs, 60'000, 0.1}};

// Searches with the seeds 1 to `runs`, and prints the best.
void print_circuit(const Table& table, std::size_t box, bool inverse, std::uint64_t runs) {
  const Sbox& forward = cpu::serpent_sboxes[box];
  const Sbox sbox = inverse ? inverse_of(forward) : forward;
  const Slack& slack = inverse ? inverse_slack : forward_slack;
  const auto cost = [&](const Circuit& circuit) {
    return static_cast<double>(circuit.gates.size()) + table.delay_in_gates * delay(circuit, slack);
  };
  // With these flips the inverse undoes the circuit, so both directions have the same subkeys.
  const std::uint8_t input_flips = inverse ? forward[0] : 0;
  std::vector<Circuit> found;
  for (std::uint64_t seed = 1; seed <= runs; ++seed) {
    found.push_back(anneal(sbox, {table.gates, input_flips, seed, table.moves, cost}));
  }
  Circuit best = *std::ranges::min_element(found, {}, cost);
  if (table.gates == GateSet::three_inputs) best = with_dying_inputs_first(best);
  if (!computes(best, sbox)) throw std::logic_error("the search gave a wrong circuit");

  fmt::print("  // {}S{}, with a delay of {}\n  {{{}, {{{{", inverse ? "The inverse of " : "", box,
             delay(best, slack), best.gates.size());
  for (std::size_t n = 0; n < best.gates.size(); ++n) {
    fmt::print("{}{{0x{:02X}, {{{:2}}}}},", n % gates_a_line == 0 ? "\n    " : " ",
               best.gates[n].function, fmt::join(best.gates[n].inputs, ", "));
  }
  fmt::print("\n  }}}}, {{{}}}}},\n", fmt::join(best.outputs, ", "));
}

void print_header(std::uint64_t runs) {
  fmt::print(
      "// Written by roundfold-sboxes, from tools/sboxes. Do not edit.\n#pragma once\n\n"
      "#include \"sw/cpu/serpent_sboxes.hpp\"\n\n"
      "namespace roundfold::cpu {{\n\n// clang-format off\n");
  for (const Table& table : tables) {
    fmt::print("// {}\ninline constexpr SerpentCircuits {}{{{{\n", table.purpose, table.name);
    for (std::size_t i = 0; i < 16; ++i) print_circuit(table, i % 8, i >= 8, runs);
    fmt::print("}}}};\n\n");
  }
  fmt::print("// clang-format on\n\n}}  // namespace roundfold::cpu\n");
}

}  // namespace
}  // namespace roundfold::sboxes

int main(int argc, char** argv) try {
  std::uint64_t runs = roundfold::sboxes::usual_runs;
  const std::string_view given = argc == 2 ? argv[1] : "";
  const char* stop = std::from_chars(given.data(), given.data() + given.size(), runs).ptr;
  if (argc > 2 || stop != given.data() + given.size() || runs == 0) {
    std::fputs("usage: roundfold-sboxes [RUNS FOR EACH CIRCUIT]\n", stderr);
    return 2;
  }
  roundfold::sboxes::print_header(runs);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "roundfold-sboxes: %s\n", error.what());
  return 3;
}
