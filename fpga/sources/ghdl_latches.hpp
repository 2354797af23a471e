// GHDL makes a latch a multiplexer that feeds itself, which Yosys would take for mere logic.
#pragma once

#include "fpga/sources/ghdl_netlist.hpp"

namespace roundfold::ghdl {

// Each as in "core.vhd:12: state is a latch".
Strings latches_of(const Netlist& netlist);

}  // namespace roundfold::ghdl
