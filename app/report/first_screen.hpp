// The page's answer to "where should this run?": algorithms down, and platforms across.
#pragma once

#include <string>

#include "app/measure/row.hpp"

namespace roundfold {

std::string first_screen_html(const Rows& rows);

}  // namespace roundfold
