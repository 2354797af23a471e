// What the name and width of a port suggest about its part. Trials decide; this only sets their
// order.
#pragma once

#include "verif/own/port_fit.hpp"

namespace roundfold {

struct InputGuess {
  int doubt;                      // 0 is what the name plainly says
  std::vector<PortWire> wires{};  // none for a tie
  std::uint64_t tie = 0;
};

// These give the likeliest first.
std::vector<InputGuess> input_guesses(const std::string& port, const RtlPorts& ports,
                                      const Design& kind);

// For ready, done, key_ready or key_done. With `any_name`, all the other outputs of one bit follow.
std::vector<PortWire> status_guesses(PortRole role, const RtlPorts& ports, bool any_name = false);

// Empty if no output is plainly named for that.
std::string port_named_done(const RtlPorts& ports);

// Outputs that are wide enough to carry a result.
Strings result_guesses(const RtlPorts& ports);

// Whether a strobe is named as those of valid/ready are.
bool is_named_valid(const PortWire* wire);

}  // namespace roundfold
