// The readers of users' files and names, as functions of bytes. Whatever the bytes, each must
// return or throw InputError. The fuzzer looks for anything else, and the tests replay its finds.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace roundfold::fuzz {

using Reader = void (*)(std::string_view input);

// By the name of their folder in tests/fuzz/seeds/.
const std::map<std::string, Reader>& readers();

}  // namespace roundfold::fuzz
