// Finds small circuits for a 4-bit S-box, by simulated annealing.
#pragma once

#include <functional>

#include "sw/sboxes/circuit.hpp"

namespace roundfold::sboxes {

enum class GateSet {
  and_or_xor,
  with_and_not,
  three_inputs,
};

struct Search {
  GateSet gates = GateSet::with_and_not;
  std::uint8_t input_flips = 0;
  std::uint64_t seed = 1;
  std::uint64_t moves = 100'000;

  // What to make least. About 1 should stand for a gate, since that sets the temperature.
  std::function<double(const Circuit&)> cost = [](const Circuit& circuit) {
    return static_cast<double>(circuit.gates.size());
  };
};

// The cheapest that one run met. The same search always gives the same circuit.
Circuit anneal(const Sbox& sbox, const Search& search);

// As a WrittenPair, for the table of an 8-bit kernel.
void print_row(const CircuitPair& pair, double forward_cycles, double inverse_cycles);

}  // namespace roundfold::sboxes
