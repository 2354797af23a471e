// An exported design's datasheet: its own names and figures, and the parts of the manual that
// apply.
#pragma once

#include "app/integrate/export/core_export.hpp"

namespace roundfold {

// Markdown.
std::string datasheet_text(const CoreExport& exported);

}  // namespace roundfold
