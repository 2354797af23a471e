// Threefish's known answers, from files and built in.
#pragma once

#include "models/reference/threefish.hpp"
#include "verif/vectors/known_answer.hpp"

namespace roundfold::threefish {

// As --revision names it, for Skein too. Empty is the current one.
Revision revision_named(const std::string& name);

// The key's length gives each record's size, and a missing tweak is zero. Throws InputError.
KnownAnswers read_answers(std::string_view content, const std::string& file,
                          const ReadOptions& options = {});

KnownAnswers built_in_answers(const std::string& revision);

}  // namespace roundfold::threefish
