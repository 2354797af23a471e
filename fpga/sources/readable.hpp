// Turns someone else's gathered sources into Verilog that our tools all read in the same way.
#pragma once

#include "fpga/sources/primitives.hpp"

namespace roundfold {

struct SynthesisSources {
  HdlDesign hdl;
  Primitives primitives{};
  Strings vhdl_latches{};  // which Yosys would not know for latches
};

// Both return our own designs as they are. They throw InputError if the sources are at fault, and
// ToolError if VHDL cannot be converted faithfully.
HdlSnapshot for_simulation(const Cache& cache, const HdlSnapshot& hdl);
SynthesisSources for_synthesis(const Cache& cache, const HdlSnapshot& hdl);

}  // namespace roundfold
