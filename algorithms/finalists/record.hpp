// The records of the hashes that are one piece of software each, in models/reference/finalists/.
#pragma once

#include "verif/record/design.hpp"

namespace roundfold::finalists {

std::vector<Algorithm> records();

}  // namespace roundfold::finalists
