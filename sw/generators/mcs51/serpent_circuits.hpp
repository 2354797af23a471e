// The circuits that the 8052 uses for Serpent's S-boxes.
#pragma once

#include "sw/cpu/serpent_sboxes.hpp"

namespace roundfold::generators::mcs51 {

using cpu::serpent_sboxes;

sboxes::CircuitPair serpent_circuits(std::size_t box);

}  // namespace roundfold::generators::mcs51
