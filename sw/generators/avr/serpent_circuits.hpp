// The circuits for Serpent's S-boxes that search_main.cpp found.
#pragma once

#include "sw/cpu/serpent_sboxes.hpp"

namespace roundfold::generators::avr {

using cpu::serpent_sboxes;

// Each circuit's `input_flips` are the complements that the other leaves on its outputs. So one
// undoes the other exactly, and the same adjusted subkeys serve both directions.
struct SerpentCircuits {
  sboxes::Circuit forward;
  sboxes::Circuit inverse;
};

SerpentCircuits serpent_circuits(std::size_t sbox);

}  // namespace roundfold::generators::avr
