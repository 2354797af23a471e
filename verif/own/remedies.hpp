// Tries the usual mistakes in a ports file on a map that does not work.
#pragma once

#include "verif/own/pacing.hpp"

namespace roundfold {

// What went wrong, and the change to the file that mends it, if one does.
std::string cause_and_remedy(TrialBench& bench, const PacedMap& failed);

}  // namespace roundfold
