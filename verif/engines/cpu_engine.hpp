// Runs records on one tier of the library, in such a way that they reach all of its kernels.
#pragma once

#include "verif/engines/engine.hpp"

namespace roundfold {

std::unique_ptr<Engine> make_cpu_engine(const Family& family, const EngineChoice& choice);

}  // namespace roundfold
