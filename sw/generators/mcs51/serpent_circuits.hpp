// The circuits that the 8052 uses for Serpent's S-boxes.
#pragma once

#include "sw/cpu/serpent_sboxes.hpp"

namespace roundfold::generators::mcs51 {

using cpu::serpent_sboxes;

// The inverse's input flips are the forward circuit's output flips. The two then undo each other
// exactly, and one set of subkeys with the flips folded in serves both directions.
struct CircuitPair {
  sboxes::Circuit forward;
  sboxes::Circuit inverse;
};

CircuitPair serpent_circuits(std::size_t box);

}  // namespace roundfold::generators::mcs51
