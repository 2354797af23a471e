#pragma once

#include "app/measure/row.hpp"

namespace roundfold {

// Whether the sources, flags or pinned tools behind a row have changed since it was measured. A row
// for something that this version does not know is stale too. It needs no tool, and looks at each
// design, kernel and device only once in a run of the program.
bool is_stale(const Row& row);

}  // namespace roundfold
