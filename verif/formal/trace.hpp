// Runs of a circuit: random ones that look for a cover or a counterexample, and their waveforms.
#pragma once

#include <functional>
#include <optional>

#include "verif/formal/circuit.hpp"

namespace roundfold::formal {

// The values of each input on each clock, and of each flip-flop on clock 0. Each of the 64 bits
// belongs to a run of its own, called a lane.
using Stimulus = std::function<std::uint64_t(std::size_t clock, std::size_t node)>;

struct Trace {
  Stimulus stimulus;
  int lane = 0;
  std::size_t last_clock = 0;
};

// The same on every call. Clock 0 is a reset, and there are few others.
Stimulus random_stimulus(const Circuit& circuit);

struct Sighting {
  Trace trace;
  std::vector<Literal> targets;  // those that are true at its end
};

// The first of clocks 1 to `clocks` on which a target is true.
std::optional<Sighting> first_sighting(const Circuit& circuit, const Stimulus& stimulus,
                                       const std::vector<Literal>& targets, std::size_t clocks);

// A VCD file with one unit of time for each clock.
std::string waveform(const Circuit& circuit, const Trace& trace);

}  // namespace roundfold::formal
