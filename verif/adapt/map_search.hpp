// Works out the map of someone else's core, from the names of its ports and trials against the
// reference.
#pragma once

#include "verif/own/port_map.hpp"
#include "verif/record/design.hpp"

namespace roundfold {

struct FoundMap {
  PortMap map;  // without the counts that `--ports` finds for itself
  bool works;   // if not, it is the best guess
  Strings unsettled;
  Strings notes{};  // on what is settled, and may still surprise
};

// Throws InputError.
FoundMap search_for_map(const Design& kind, const OwnCore& core);

}  // namespace roundfold
