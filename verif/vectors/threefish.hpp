// Threefish's known answers, from files and built in.
#pragma once

#include <vector>

#include "verif/vectors/known_answer.hpp"

namespace roundfold::threefish {

// The key's length gives each record's size, and a missing tweak is zero. Throws InputError.
std::vector<KnownAnswer> read_answers(std::string_view text, const std::string& file,
                                      const ReadOptions& options = {});

std::vector<KnownAnswer> built_in_answers(const std::string& revision);

}  // namespace roundfold::threefish
