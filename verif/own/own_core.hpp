// Someone else's core, as a design that the bench, the engines and the flow can take.
#pragma once

#include "verif/record/design.hpp"

namespace roundfold {

// `kind` says what the core can do, in the parameters of ours: `direction=both`, for one. This
// Verilates the core. It throws InputError if that fails, and CheckFailure for a bad port.
Design own_design(const Design& kind, const OwnCore& core);

// Reads its sources, and with a ports file also that and the adapter's. Throws InputError.
HdlDesign gather_own(const OwnCore& core);

// As `own_design`, for what `gather_own` has read, perhaps on another machine.
Design gathered_own_design(const Design& kind, const OwnCore& core, const HdlDesign& given);

// With its name and sources alone, which takes no tool. Throws InputError.
Design unchecked_own_design(const Design& kind, const OwnCore& core);

// Throws InputError.
std::size_t parse_key_length(std::string_view text);

}  // namespace roundfold
