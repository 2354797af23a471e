// The second step of a search: the outputs that say when the core is ready, and when it is done.
#pragma once

#include "verif/adapt/sighting.hpp"
#include "verif/own/pacing.hpp"

namespace roundfold {

// The map's pace is leisurely. If none works, the trial is the one that got furthest.
PacedMap find_handshake(TrialBench& bench, const Sighting& sighting, std::size_t window);

}  // namespace roundfold
