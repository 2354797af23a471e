// XTEA, as an example of the least that a record needs. To add it to the tool, see
// docs/internals/adding-an-algorithm.md.
#pragma once

#include "verif/record/algorithm.hpp"

namespace roundfold::xtea {

std::vector<Algorithm> records();

}  // namespace roundfold::xtea
