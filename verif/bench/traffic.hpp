// Seeded random traffic for any core: gaps, stalls, bursts, key changes, resets and wipes. Our own
// cores also get illegal keys and messages, and beats that are withdrawn.
#pragma once

#include <cstdint>

#include "verif/bench/state_coverage.hpp"
#include "verif/record/design.hpp"

namespace roundfold {

// What a run did, so that nobody has to trust that the hard cases came up.
struct TrafficCounts {
  std::uint64_t cases = 0;  // results checked against the reference
  std::uint64_t cycles = 0;
  std::uint64_t decryptions = 0;
  std::uint64_t input_gaps = 0;
  std::uint64_t output_stalls = 0;
  std::uint64_t back_to_back_blocks = 0;
  std::uint64_t key_changes_in_flight = 0;
  std::uint64_t resets_in_flight = 0;
  std::uint64_t wipes_in_flight = 0;
  std::uint64_t illegal_keys = 0;
  std::uint64_t illegal_messages = 0;
  std::uint64_t withdrawn_beats = 0;
};

// From this many results on, traffic also breaks the rules, and aims each disturbance at any state
// that has not had it.
inline constexpr std::uint64_t cases_before_aiming = 10;

// Runs until `cases` results have been checked. A longer run with the same seed starts the same
// way. `counts` is kept up to date, also when this throws DifferenceFound.
std::vector<VisitedState> run_random_traffic(Core& core, const Design& design, std::uint64_t cases,
                                             std::uint64_t seed, TrafficCounts& counts);

}  // namespace roundfold
