// The SystemVerilog that is written for one core and its map.
#pragma once

#include "verif/own/pacing.hpp"

namespace roundfold {

struct AdapterText {
  std::string adapter;
  std::string tied_core;
  std::string adapted_core;  // the two together
};

AdapterText adapter_text(const PacedMap& paced, const Design& kind, const HdlDesign& core,
                         const RtlPorts& ports);

}  // namespace roundfold
