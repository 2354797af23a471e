// What can stand behind the TLM target.
#pragma once

#include "models/cycle/register_port.hpp"
#include "verif/record/design.hpp"

namespace roundfold {

// The cycle model of the register block, in front of the design's cycle model or of `core`.
std::unique_ptr<RegisterPort> model_registers(const Design& design);
std::unique_ptr<RegisterPort> model_registers(const Design& design, std::unique_ptr<Core> core);

// Both Verilate on first use, and throw ToolError.
std::unique_ptr<RegisterPort> rtl_registers(const Design& design);
std::unique_ptr<Core> rtl_core(const Design& design);

}  // namespace roundfold
