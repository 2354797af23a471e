// The engines `model` and `rtl`: a design's core, driven through its ports.
#pragma once

#include "verif/engines/engine.hpp"

namespace roundfold {

// The core is built when a record first needs it. Throws InputError.
std::unique_ptr<Engine> make_core_engine(const EngineChoice& choice, const std::string& algorithm,
                                         const fs::path& rtl_folder);

}  // namespace roundfold
