// report.html: one file with no scripts and nothing to fetch.
#pragma once

#include <string>

#include "app/row.hpp"

namespace roundfold {

std::string report_page(const Rows& rows, std::string_view figure_svg);

}  // namespace roundfold
