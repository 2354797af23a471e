// Design names, such as threefish-512:unroll=4,stages=5. All of these throw InputError.
#pragma once

#include <map>
#include <string>

#include "verif/families/family.hpp"

namespace roundfold {

using Settings = std::map<std::string, std::string>;

// "unroll=4,stages=5"
Settings parse_settings(std::string_view text);

Design make_design(const std::string& algorithm, const Settings& given);
Design parse_design(std::string_view name);

// "1, 2, 4 or 8", or "1 to 5" for a run of numbers.
std::string describe_values(const Strings& values);

}  // namespace roundfold
