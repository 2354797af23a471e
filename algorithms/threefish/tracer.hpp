// The steps of one block of Threefish, which Skein's trace shows as well.
#pragma once

#include "models/reference/threefish.hpp"
#include "verif/record/trace.hpp"

namespace roundfold::threefish {

// Returns the ciphertext. Subkeys go among the states, for a caller that has many keys.
template <std::size_t Words>
Block<Words> trace_block(const Block<Words>& key, const Tweak& tweak, Block<Words> state,
                         Revision revision, std::vector<TraceStep>& subkeys,
                         std::vector<TraceStep>& states) {
  constexpr std::size_t rounds = Constants<Words>::rounds;
  states.push_back(step_of("plaintext", state));
  for (std::size_t r = 0;; ++r) {
    if (r % 4 == 0) {
      const Block<Words> added = subkey(key, tweak, r / 4, revision);
      subkeys.push_back(step_of(fmt::format("subkey {}", r / 4), added));
      state = add_subkey(state, added);
      states.push_back(step_of(fmt::format("after subkey {}", r / 4), state));
    }
    if (r == rounds) return state;
    state = round(state, r, revision);
    states.push_back(step_of(fmt::format("after round {}", r), state));
  }
}

}  // namespace roundfold::threefish
