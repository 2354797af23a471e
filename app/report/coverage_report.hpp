// What `sim --coverage` prints.
#pragma once

#include "verif/bench/simulation.hpp"

namespace roundfold {

// With everything that was missed.
Json coverage_json(const CodeCoverage& code, const std::vector<VisitedState>& states);

// From the above: a line for each kind, and the first few misses.
std::string coverage_text(const Json& coverage);

}  // namespace roundfold
