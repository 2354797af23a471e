#pragma once

#include "app/row.hpp"

namespace roundfold {

// Whether the sources, flags or pinned tools behind a row have changed since it was measured. A row
// for something that this version does not know is stale too.
bool is_stale(const Row& row);

}  // namespace roundfold
