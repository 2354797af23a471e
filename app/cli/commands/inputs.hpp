// The sizes that trace and vectors share. These throw InputError.
#pragma once

#include "algorithms/registry.hpp"
#include "app/cli/commands/commands.hpp"

namespace roundfold {

// With the sizes that --block-bits and --digest-bits give, a tweak of zeros, and no data.
Message sized_message(const Arguments& arguments, const std::string& algorithm);

}  // namespace roundfold
