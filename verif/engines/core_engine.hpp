// The engines `model` and `rtl`: a design's core, driven through its ports.
#pragma once

#include "verif/engines/engine.hpp"

namespace roundfold {

using CoreBuilder = std::function<std::unique_ptr<Core>()>;

// The core is built when a record first needs it, so that a run of only skips needs no Verilator.
std::unique_ptr<Engine> make_core_engine(const Design& design, CoreBuilder build_core);

}  // namespace roundfold
