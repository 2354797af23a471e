#pragma once

#include <cstdint>

#include "support/text.hpp"

namespace roundfold::signoff {

// The whole catalogue. First come small designs that between them hold nearly all of the RTL, so
// that a fault is soon met.
Strings telling_designs_first();

// Each bus around small cores of each kind, and board images; as subject_named takes them.
Strings wrapped_designs();

enum class Scope : std::uint8_t { all, cores, wrappers };

}  // namespace roundfold::signoff
