// The design that a command line names: one of ours, or with --rtl the user's own.
#pragma once

#include "app/cli/commands/commands.hpp"
#include "verif/own/own_core.hpp"

namespace roundfold {

// Both throw InputError, and the second what `own_design` does.
std::optional<OwnCore> own_core_of(const Arguments& arguments);
Design design_of(const Arguments& arguments);

}  // namespace roundfold
