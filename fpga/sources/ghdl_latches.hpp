// GHDL makes a latch a multiplexer that feeds itself, which Yosys would take for mere logic.
#pragma once

#include "fpga/sources/ghdl_netlist.hpp"

namespace roundfold::ghdl {

// Each as in "core.vhd:12: state is a latch".
Strings latches_of(const Netlist& netlist);

// Where all of a signal is a latch, GHDL says nothing and makes it unknown. These are the signals
// in use that it has made unknown, for that reason or because nothing assigns to them.
std::vector<const Gate*> lost_signals(const Netlist& netlist);

}  // namespace roundfold::ghdl
