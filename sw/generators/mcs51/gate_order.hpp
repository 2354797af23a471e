// Orders the gates of an S-box circuit for a processor with one accumulator. Each gate is
// `and`, `or` or `xor` of two different signals.
#pragma once

#include "sw/generators/mcs51/words.hpp"
#include "sw/sboxes/circuit.hpp"

namespace roundfold::generators::mcs51 {

// The machine cycles of one column of bytes, from inputs in memory to outputs in memory. The search
// keeps the `breadth` cheapest orders after each gate.
std::size_t circuit_cycles(const sboxes::Circuit& circuit, std::size_t breadth);

// Enough breadth that more finds no better order for a circuit of this size.
inline constexpr std::size_t full_breadth = 512;

// Writes the code for one column, and gives the places of its outputs. It takes places from
// `spare`, and returns as many.
Word apply_circuit(Listing& out, const sboxes::Circuit& circuit, const Word& inputs, Word& spare);

}  // namespace roundfold::generators::mcs51
