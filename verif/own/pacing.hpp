// Finds by trial how fast someone else's core can be driven, so that the cycles of its row are its
// own limit and not our caution.
#pragma once

#include "verif/own/trial.hpp"

namespace roundfold {

struct PacedMap {
  PortMap map;
  TrialResult trial;
};

// With pauses of `slack` clocks wherever the map names none.
PortMap at_leisure(PortMap map, const Design& kind, std::size_t slack);

// Keeps what the map says, and settles the rest of its Pacing. If no pace works, the trial says
// why.
PacedMap fastest_pace(TrialBench& bench, const PortMap& given, std::uint64_t patience);

}  // namespace roundfold
