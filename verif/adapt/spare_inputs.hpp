// The last step of a search: what the inputs that were tied off are for.
#pragma once

#include "verif/own/pacing.hpp"

namespace roundfold {

// Each takes a map that works, and gives one that works.
PacedMap with_decryption(TrialBench& bench, const PacedMap& working);

// Tries for each of `lengths` that the map does not have yet.
PacedMap with_key_lengths(TrialBench& bench, const PacedMap& working,
                          const std::vector<std::size_t>& lengths);

// The tied inputs that make no difference to any trial.
Strings idle_ties(TrialBench& bench, const PacedMap& working);

}  // namespace roundfold
