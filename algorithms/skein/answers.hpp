// Skein's known answers, from files and built in.
#pragma once

#include "verif/vectors/known_answer.hpp"

namespace roundfold::skein {

// Throws InputError.
KnownAnswers read_answers(std::string_view content, const std::string& file,
                          const ReadOptions& options);

KnownAnswers built_in_answers(const std::string& revision);

}  // namespace roundfold::skein
