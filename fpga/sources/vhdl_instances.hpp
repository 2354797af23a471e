// Where a design needs a VHDL entity: as its top, or as an instance within Verilog.
#pragma once

#include "support/cache.hpp"
#include "support/hdl.hpp"

namespace roundfold {

// Puts Verilog in the place of all its VHDL. Returns the latches in that.
Strings replace_vhdl(const Cache& cache, HdlDesign& hdl);

}  // namespace roundfold
