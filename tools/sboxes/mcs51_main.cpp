// Searches for the S-box circuits that take an 8052 fewest cycles, and prints the table in
// serpent_circuits.cpp. An argument limits it to that S-box.
#include <algorithm>
#include <cstdio>
#include <string>

#include "sw/generators/mcs51/gate_order.hpp"
#include "sw/generators/mcs51/serpent_circuits.hpp"
#include "tools/sboxes/search.hpp"

namespace {

using namespace roundfold::generators::mcs51;
using namespace roundfold::sboxes;

// Each heat tries the best input flips so far, with new seeds.
struct Heat {
  std::size_t flips;
  std::uint64_t runs;
  std::uint64_t moves;
};
constexpr std::array<Heat, 3> heats{{{16, 1, 30'000}, {6, 2, 60'000}, {2, 4, 120'000}}};

// A narrow search for the order of the gates is quick, and seldom more than a cycle off.
double estimated_cost(const Circuit& circuit) {
  constexpr std::size_t breadth = 3;
  constexpr std::size_t most_gates_ordered = 20;
  const auto gates = static_cast<double>(circuit.gates.size());
  const auto is_idle = [](const Gate& gate) { return gate.inputs[0] == gate.inputs[1]; };
  if (circuit.gates.size() > most_gates_ordered || std::ranges::any_of(circuit.gates, is_idle)) {
    return 1.3 * gates;
  }
  return 0.3 * gates + 0.6 * static_cast<double>(circuit_cycles(circuit, breadth));
}

struct Best {
  Circuit circuit{};
  std::size_t cycles = 1000;

  void improve(const Sbox& sbox, std::uint8_t flips, std::uint64_t seed, std::uint64_t moves) {
    const Circuit found = anneal(sbox, {GateSet::and_or_xor, flips, seed, moves, estimated_cost});
    if (const std::size_t taken = circuit_cycles(found, full_breadth); taken < cycles) {
      *this = {found, taken};
    }
  }
};

struct Entrant {
  std::uint8_t flips;
  Best forward{};
  Best inverse{};

  // Many modes only encrypt.
  [[nodiscard]] std::size_t cost() const { return 2 * forward.cycles + inverse.cycles; }
};

Entrant search(const Sbox& sbox) {
  std::vector<Entrant> entrants;
  entrants.reserve(16);
  for (std::uint8_t flips = 0; flips < 16; ++flips) entrants.push_back({flips});
  std::uint64_t seed = 0;
  for (const Heat& heat : heats) {
    entrants.resize(heat.flips);
    for (Entrant& entrant : entrants) {
      for (std::uint64_t run = 0; run < heat.runs; ++run) {
        entrant.forward.improve(sbox, entrant.flips, ++seed, heat.moves);
        entrant.inverse.improve(inverse_of(sbox), sbox.at(entrant.flips), ++seed, heat.moves);
      }
    }
    std::ranges::stable_sort(entrants, {}, &Entrant::cost);
  }
  return entrants.front();
}

}  // namespace

int main(int count, char** arguments) try {
  for (std::size_t box = 0; box < serpent_sboxes.size(); ++box) {
    if (count > 1 && arguments[1] != std::to_string(box)) continue;
    const auto [flips, forward, inverse] = search(serpent_sboxes.at(box));
    print_row({forward.circuit, inverse.circuit}, static_cast<double>(forward.cycles),
              static_cast<double>(inverse.cycles));
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
