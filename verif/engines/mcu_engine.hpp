// Runs records on an 8-bit kernel's machine code, in its simulator.
#pragma once

#include "verif/engines/engine.hpp"
#include "verif/engines/engine_choice.hpp"

namespace roundfold {

// Throws InputError if the engine lacks the algorithm.
std::unique_ptr<Engine> make_mcu_engine(const EngineChoice& choice, const Algorithm& algorithm);

}  // namespace roundfold
