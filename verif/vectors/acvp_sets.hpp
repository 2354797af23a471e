// The vector sets in NIST's ACVP files, whose prompts and answers may come apart.
#pragma once

#include "support/json.hpp"

namespace roundfold {

// Those of a document, which may be one set, or lists of sets and other things.
std::vector<Json> vector_sets_in(const Json& document);

// Whether the second has only answers, and they are to the prompts of the first.
bool is_answered_by(const Json& prompts, const Json& answers);

// The sets that have prompts, with the answers of the others filled in. Throws InputError if a set
// lacks its other half.
std::vector<Json> with_answers(std::vector<Json> sets);

}  // namespace roundfold
