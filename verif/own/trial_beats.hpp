// A message as the beats that someone else's core takes, as rf_adapter_beats.sv makes them.
#pragma once

#include "verif/own/port_fit.hpp"

namespace roundfold {

// The first three are as they lie on the core's ports.
struct TrialBeat {
  Bytes data{};
  Bytes keep{};
  Bytes tweak{};
  std::size_t bytes = 0;
  bool decrypt = false;
  bool first = false;
  bool last = false;
  bool ends_block = false;
};

std::vector<TrialBeat> trial_beats(const Message& message, const PortMap& map,
                                   const AdapterShape& shape);

}  // namespace roundfold
