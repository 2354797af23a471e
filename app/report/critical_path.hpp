// The path that limits a routed design's clock, in words.
#pragma once

#include <string>

#include "app/measure/row.hpp"

namespace roundfold {

// Lines of aligned text, or nothing if the row has no path. What is malformed is left out.
std::string critical_path_text(const Row& row);

}  // namespace roundfold
