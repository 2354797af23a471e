// Counts a core's cycles by running it, with every result checked against the reference.
#pragma once

#include <cstdint>

#include "verif/record/design.hpp"

namespace roundfold {

// All for encryption, with an output that is always ready. For a hash, the cycles a block are what
// one more block adds to a long message.
struct CoreTiming {
  // With every stage busy.
  double cycles_per_block = 0;
  // When each block is offered as the last one's result appears; or within one message.
  double chained_cycles_per_block = 0;
  // From the first beat of a lone block, or message of one block, to the last of its result.
  std::uint64_t latency_cycles = 0;
  // From offering a key to an idle core until it takes a block; 0 if it takes no key.
  std::uint64_t key_setup_cycles = 0;
};

CoreTiming measure_timing(Core& core, const Design& design);

}  // namespace roundfold
