// Searches for Serpent's S-box circuits that take the fewest cycles on the AVR, and prints the rows
// of the table in serpent_circuits.cpp. It takes a few minutes, and always prints the same.
#include <algorithm>
#include <limits>

#include "sw/generators/avr/serpent_circuits.hpp"
#include "sw/generators/avr/two_address.hpp"
#include "tools/sboxes/search.hpp"

namespace roundfold::generators::avr {
namespace {

using sboxes::Circuit;
using sboxes::CircuitPair;

constexpr std::uint64_t moves = 100'000;
constexpr std::uint64_t seeds_for_each_flip = 3;
constexpr std::uint64_t seeds_for_the_best_flip = 24;

// MOVW copies two bytes at once, so a copy costs half as much as a gate.
double cost_of(const Circuit& circuit) {
  if (circuit.gates.size() >= 64) return std::numeric_limits<double>::infinity();
  const SlotProgram program = two_address_program(circuit);
  const std::size_t copies = program.instructions.size() - circuit.gates.size();
  const std::size_t surplus_slots = std::max(program.slots, most_slots) - most_slots;
  return static_cast<double>(2 * circuit.gates.size() + copies + 2 * surplus_slots) / 2;
}

bool fits(const Circuit& circuit) { return two_address_program(circuit).slots <= most_slots; }

Circuit best_circuit(const sboxes::Sbox& sbox, std::uint8_t flips, std::uint64_t seeds) {
  std::vector<Circuit> found;
  for (std::uint64_t seed = 1; found.size() < seeds; ++seed) {
    const sboxes::Search search{sboxes::GateSet::and_or_xor, flips, seed, moves, cost_of};
    Circuit circuit = anneal(sbox, search);
    if (fits(circuit)) found.push_back(std::move(circuit));
  }
  return std::ranges::min(found, {}, cost_of);
}

CircuitPair best_pair(const sboxes::Sbox& sbox, std::uint8_t flips, std::uint64_t seeds) {
  return {best_circuit(sbox, flips, seeds),
          best_circuit(sboxes::inverse_of(sbox), sbox[flips], seeds)};
}

// The key schedule and the counter modes only ever go forward.
double cost_of_pair(const CircuitPair& pair) {
  return 2 * cost_of(pair.forward) + cost_of(pair.inverse);
}

void print_best_pair(const sboxes::Sbox& sbox) {
  std::vector<CircuitPair> pairs;
  pairs.reserve(16);
  for (std::uint8_t flips = 0; flips < 16; ++flips) {
    pairs.push_back(best_pair(sbox, flips, seeds_for_each_flip));
  }
  const std::uint8_t flips = std::ranges::min(pairs, {}, cost_of_pair).forward.input_flips;
  const CircuitPair best = best_pair(sbox, flips, seeds_for_the_best_flip);
  print_row(best, cost_of(best.forward), cost_of(best.inverse));
}

}  // namespace
}  // namespace roundfold::generators::avr

int main() {
  namespace avr = roundfold::generators::avr;
  for (const auto& sbox : avr::serpent_sboxes) avr::print_best_pair(sbox);
}
