// Counts a core's cycles by running it, with every result checked against the reference.
#pragma once

#include <cstdint>

#include "verif/families/family.hpp"

namespace roundfold {

// All for encryption, with an output that is always ready.
struct CoreTiming {
  // With every stage busy.
  double cycles_per_block = 0;
  // When each block is offered as the last one's result appears.
  double chained_cycles_per_block = 0;
  // From a lone block's acceptance to its result's.
  std::uint64_t latency_cycles = 0;
  // From offering a key to an idle core until it takes a block.
  std::uint64_t key_setup_cycles = 0;
};

CoreTiming measure_timing(Core& core, const Design& design);

}  // namespace roundfold
