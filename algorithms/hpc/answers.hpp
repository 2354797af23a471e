// HPC's known answers, from files and built in.
#pragma once

#include "models/reference/hpc.hpp"
#include "verif/vectors/known_answer.hpp"

namespace roundfold::hpc {

// "1998", or anything else for the current one.
Revision revision_named(const std::string& name);

// Throws InputError.
KnownAnswers read_answers(std::string_view content, const std::string& file,
                          const ReadOptions& options);

// Of both revisions, since each answer names its own.
KnownAnswers built_in_answers();

}  // namespace roundfold::hpc
