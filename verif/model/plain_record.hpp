// What the records of users' algorithms share.
#pragma once

#include "verif/record/algorithm.hpp"
#include "verif/vectors/any_file.hpp"

namespace roundfold {

// A record that is never freed, and that reads vector files of any layout. Its reference is
// `implementation`.
Algorithm& new_plain_record(const PlainShape& shape, const Origin& origin,
                            const Implementation& implementation);

}  // namespace roundfold
