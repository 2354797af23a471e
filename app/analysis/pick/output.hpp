// A choice as text and as JSON.
#pragma once

#include "app/analysis/pick/choice.hpp"

namespace roundfold::pick {

std::string choice_text(const Choice& choice, const Needs& needs, bool all);
Json choice_json(const Choice& choice, const Needs& needs, bool all);

}  // namespace roundfold::pick
