// Counts a core's cycles by running it, with every result checked against the reference.
#pragma once

#include <cstdint>

#include "verif/families/family.hpp"

namespace roundfold {

// All for encryption, with an output that is always ready.
struct CoreTiming {
  double cycles_per_block = 0;  // with every stage busy
  double chained_cycles_per_block =
      0;                             // when each block is offered as the last one's result appears
  std::uint64_t latency_cycles = 0;  // from a lone block's acceptance to its result's
  std::uint64_t key_setup_cycles = 0;  // from offering a key to an idle core until it takes a block
};

CoreTiming measure_timing(Core& core, const Design& design);

}  // namespace roundfold
