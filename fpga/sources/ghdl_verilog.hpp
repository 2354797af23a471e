// Writes GHDL's netlist as Verilog. GHDL's own writer drops `when others` arms, leaves keywords
// unescaped, and gets signed arithmetic wrong.
#pragma once

#include "fpga/sources/ghdl_netlist.hpp"

namespace roundfold::ghdl {

// The top gets this name, and its ports this order. The other modules' names begin with it. Throws
// ToolError for a gate that it does not know.
std::string as_verilog(const Netlist& netlist, const std::string& top, const Strings& port_order);

// A port's name in that Verilog.
std::string verilog_name(std::string_view name);

}  // namespace roundfold::ghdl
