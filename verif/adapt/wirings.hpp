// The ways to drive all of a core's inputs.
#pragma once

#include "verif/own/port_fit.hpp"

namespace roundfold {

// The likeliest first, and never empty. They have no outputs yet, and many have misfits.
std::vector<PortMap> likely_wirings(const Design& kind, const RtlPorts& ports);

// The misfits that a map would have however its outputs were chosen.
Strings input_misfits(PortMap map, const Design& kind, RtlPorts ports);

}  // namespace roundfold
