// Runs records on one tier of the library, in such a way that they reach all of its kernels.
#pragma once

#include "verif/engines/engine.hpp"
#include "verif/engines/engine_choice.hpp"

namespace roundfold {

std::unique_ptr<Engine> make_cpu_engine(const Algorithm& algorithm, const EngineChoice& choice);

}  // namespace roundfold
