// Drawings as SVG and PDF files, which gnuplot renders. The functions throw ToolError.
#pragma once

#include <vector>

#include "app/report/charts.hpp"
#include "support/files.hpp"
#include "support/tool.hpp"

namespace roundfold {

extern const ToolSpec gnuplot_spec;

// Each chart whole, and each of its panels alone. area-time.svg is always among them, if only to
// say that there is nothing to plot.
FolderContent draw_charts(const std::vector<Chart>& charts);

std::string svg_of(const Drawing& drawing);

}  // namespace roundfold
