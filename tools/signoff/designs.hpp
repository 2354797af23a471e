#pragma once

#include "support/text.hpp"

namespace roundfold::signoff {

// The whole catalogue. First come small designs that between them hold nearly all of the RTL, so
// that a fault is soon met.
Strings telling_designs_first();

}  // namespace roundfold::signoff
