// Parses JSON that a user brings.
#pragma once

#include <string_view>

#include "support/json.hpp"

namespace roundfold {

// Copying and printing JSON recurse, so depth without a limit would overflow the stack.
inline constexpr int most_json_depth = 32;

// `file` is for the message of an InputError.
Json parse_user_json(std::string_view text, const std::string& file);

}  // namespace roundfold
