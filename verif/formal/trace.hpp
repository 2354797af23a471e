// Random runs of a circuit, which look for a cover or a counterexample, and their waveforms.
#pragma once

#include <optional>

#include "support/text.hpp"
#include "verif/formal/circuit.hpp"

namespace roundfold::formal {

// There are 64 runs, called lanes, which are the same on every call. Clock 0 is a reset, and there
// are few others.
struct Sighting {
  int lane = 0;
  std::size_t clock = 0;
  Strings wires;  // those that have the level there
};

// The first of clocks 1 to `clocks` on which one of the wires has the level.
std::optional<Sighting> first_sighting(const Circuit& circuit, const Strings& wires, bool level,
                                       std::size_t clocks);

// A VCD file with one unit of time for each clock.
std::string waveform(const Circuit& circuit, const Sighting& sighting);

}  // namespace roundfold::formal
