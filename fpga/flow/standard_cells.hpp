// Synthesis for a Liberty library: gate equivalents, and the delay before any layout.
#pragma once

#include <optional>

#include "fpga/flow/synthesis.hpp"

namespace roundfold {

struct LibraryUnits {
  std::string nand_cell;  // the smallest two-input NAND, which is one gate equivalent
  double nand_area;
  std::string inverter_cell;  // stands for whatever drives an input
};

struct CellFigures {
  double gate_equivalents;
  double area;  // in the library's unit
  double delay_ns;
  int ffs;
};

// Throws InputError if the library cannot be mapped to.
LibraryUnits units_of(const Cache& cache, const CellLibrary& library);

// Nothing if a tool ran out of time. Throws Unmeasurable if a cell or a path would be left out.
std::optional<CellFigures> map_to_cells(const TimedSteps& steps, const HdlSnapshot& hdl,
                                        const Device& device, const LibraryUnits& units);

}  // namespace roundfold
