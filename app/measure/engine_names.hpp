// The names that --on takes.
#pragma once

#include "algorithms/registry.hpp"
#include "verif/engines/engine_choice.hpp"

namespace roundfold {

Strings cpu_engine_names();
Strings mcu_engine_names();
Strings software_engine_names();
Strings engine_names();

// Both throw InputError. The second knows that some algorithms have no tiers.
EngineChoice parse_engine(std::string_view text);
EngineChoice parse_engine(const Algorithm& algorithm, std::string_view text);

}  // namespace roundfold
