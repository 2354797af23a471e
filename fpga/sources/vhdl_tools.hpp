// The programs that convert VHDL, and that check the conversion.
#pragma once

#include "support/job.hpp"

namespace roundfold {

extern const ToolSpec ghdl_spec;
extern const ToolSpec iverilog_spec;
extern const ToolSpec vvp_spec;

// The first lines of a step's output that tell what went wrong.
std::string ghdl_errors(const Job& job, const Step& step);

}  // namespace roundfold
