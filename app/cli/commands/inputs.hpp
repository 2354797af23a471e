// The sizes that trace and vectors share. These throw InputError.
#pragma once

#include "app/cli/commands/commands.hpp"
#include "verif/families/family.hpp"

namespace roundfold {

// With the sizes that --block-bits and --digest-bits give, a tweak of zeros, and no data.
Message sized_message(const Arguments& arguments, const std::string& algorithm);

void require_key_length(const std::string& algorithm, std::size_t bytes);

}  // namespace roundfold
