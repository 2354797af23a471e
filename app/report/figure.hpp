// Throughput against area on log axes, with a panel for each algorithm and device.
#pragma once

#include <string>

#include "app/row.hpp"
#include "support/tool.hpp"

namespace roundfold {

extern const ToolSpec gnuplot_spec;

// An SVG document. Throws ToolError.
std::string draw_figure(const Rows& rows);

}  // namespace roundfold
