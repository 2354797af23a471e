// The library's Skein, on the reference's parameters. These throw as `require_ok` does.
#pragma once

#include "models/reference/skein.hpp"
#include "roundfold/skein.hpp"
#include "verif/vectors/known_answer.hpp"

namespace roundfold::skein {

// They refer to the bytes of `parameters`.
SkeinOptions options_of(const Parameters& parameters);

Skein sequential_on_cpu(const Parameters& parameters, Tier tier);
SkeinTree tree_on_cpu(const Parameters& parameters, Tier tier);

// The key and the digest size are those of `parameters`.
Bytes digest_on_cpu(const Parameters& parameters, const HashInput& input, Tier tier);

}  // namespace roundfold::skein
