// Area and clock for a datasheet. They come only from runs of the FPGA flow.
#pragma once

#include "app/measure/hardware_point.hpp"

namespace roundfold {

// Synthesizes and routes `top`, which holds the design. It has no throughput, since a bus sets
// that.
Row measure_top(const Cache& cache, const Design& design, const HdlDesign& top,
                const Device& device, HardwareOptions options);

// The rows with an area that were measured on the sources `core`, and with today's flow. They come
// from `results`, or if that is empty, from the sweeps in the checkout. Throws InputError.
Rows fresh_rows(const Design& design, const HdlSnapshot& core, const fs::path& results);

}  // namespace roundfold
