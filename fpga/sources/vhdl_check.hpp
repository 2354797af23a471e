// Compares converted VHDL, under Icarus, with GHDL's simulation of the original, on random inputs.
#pragma once

#include "fpga/sources/ghdl_netlist.hpp"
#include "fpga/sources/vhdl_text.hpp"
#include "support/job.hpp"

namespace roundfold {

struct ConvertedEntity {
  const VhdlEntity& entity;
  const std::map<std::string, std::string>& generics;  // as VHDL writes them
  Strings ghdl_arguments;                              // its flags and the original's files
  const ghdl::Netlist& netlist;
  std::string module;
  std::string verilog_file;
};

// The job's folder holds the files. Throws ToolError at a difference, or if none could have shown.
void check_conversion(Job& job, const ConvertedEntity& converted);

}  // namespace roundfold
