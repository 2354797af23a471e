// A core that may loop for ever within one clock.
#pragma once

#include <memory>

#include "models/cycle/core.hpp"
#include "support/hdl.hpp"

namespace roundfold {

// Such a loop cannot be left, so this reports it and ends the process, with the code of a failed
// check.
std::unique_ptr<Core> guarded(std::unique_ptr<Core> core, const std::string& name,
                              const HdlDesign& hdl);

}  // namespace roundfold
