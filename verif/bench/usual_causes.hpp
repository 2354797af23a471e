// Tries the usual mistakes of a core that gives wrong answers.
#pragma once

#include "verif/bench/difference.hpp"
#include "verif/record/design.hpp"

namespace roundfold {

// Resets the core, and runs one message on it. Nothing if that is right, or no mistake explains it.
std::optional<std::string> usual_cause(Core& core, const Design& design);

// Behind an adapter, a core's user has never seen the ports that the bench watches.
DifferenceFound in_own_names(const DifferenceFound& found, const Design& design);

}  // namespace roundfold
