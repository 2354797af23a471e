// An exported design's datasheet: its own names and figures, and the prose of its core and bus.
#pragma once

#include "app/integrate/export/core_export.hpp"

namespace roundfold {

// Markdown.
std::string datasheet_text(const CoreExport& exported);

}  // namespace roundfold
