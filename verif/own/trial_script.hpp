// The keys and messages of a trial, with the reference's answers.
#pragma once

#include "verif/own/port_map.hpp"
#include "verif/record/design.hpp"

namespace roundfold {

struct TrialCase {
  Bytes key;  // it is sent if it differs from the last
  Message message;
  Bytes answer;           // empty if there is no reference, and then any will do
  std::size_t pause = 0;  // clocks before the message is offered
};

using TrialScript = std::vector<TrialCase>;

TrialCase trial_case(const Design& kind, Bytes key, Bytes data, Bytes tweak, bool decrypt = false);

// A few of each thing that can go wrong between two messages. None is empty.
TrialScript trial_script(const Design& kind, const PortMap& map);

// Vector files alone give none.
bool has_reference(const Design& kind);

bool reference_decrypts(const Design& kind);

}  // namespace roundfold
