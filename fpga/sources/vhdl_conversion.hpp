// One VHDL entity as Verilog: synthesized by GHDL, and checked against its simulation.
#pragma once

#include "fpga/sources/vhdl_text.hpp"
#include "support/cache.hpp"

namespace roundfold {

struct VhdlConversion {
  std::string verilog;
  Strings ports;  // as the Verilog spells them
  Strings latches;
};

using Generics = std::map<std::string, std::string>;  // Verilog's numbers, or words

// Throws InputError if the VHDL is at fault, and otherwise ToolError.
VhdlConversion convert_vhdl(const Cache& cache, const FolderContent& files,
                            const VhdlEntity& entity, const Generics& generics,
                            const std::string& module);

}  // namespace roundfold
