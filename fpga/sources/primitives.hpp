// The cells of iCE40 and ECP5 that someone's core instantiates, with Yosys's models of them.
#pragma once

#include "support/cache.hpp"
#include "support/hdl.hpp"

namespace roundfold {

struct Primitives {
  // "iCE40" or "ECP5", by each cell's name. A branch that is not taken may hold any.
  std::map<std::string, std::string> families;
  std::string models;  // Verilog
  Strings unmodelled;  // Yosys has only an empty shell of these, such as ECP5's PLL
};

// Asks Yosys only if the design lacks a module whose name could be one.
Primitives primitives_of(const Cache& cache, const HdlDesign& hdl);

// For simulation, gives ECP5's block RAM and multiplier models of ours.
void fill_shells(Primitives& primitives);

}  // namespace roundfold
