// Coverage over many designs.
#pragma once

#include "verif/bench/simulation.hpp"

namespace roundfold::signoff {

struct MergedCoverage {
  // A line has run if it ran in any design. Signals and states are each design's own.
  CodeCoverage code;
  std::vector<VisitedState> states;
};

// The designs are named as for subject_named. Throws CheckFailure if one fails.
MergedCoverage merged_coverage(const Strings& designs, std::uint64_t cases, int jobs);

}  // namespace roundfold::signoff
