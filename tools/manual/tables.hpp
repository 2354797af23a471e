// The manual's tables of figures, as Markdown.
#pragma once

#include <map>
#include <string>

#include "app/measure/row.hpp"

namespace roundfold::manual {

// One of each family.
Strings headline_algorithms();

// By the names that the pages give in their markers.
std::map<std::string, std::string> tables_of(const Rows& rows);

}  // namespace roundfold::manual
