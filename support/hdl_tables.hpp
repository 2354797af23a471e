// The files that a design reads with $readmemh and $readmemb.
#pragma once

#include "support/hdl.hpp"
#include "support/text.hpp"

namespace roundfold {

// By its ending. Vendors' projects list these among the sources.
bool is_table(const fs::path& file);

bool reads_tables(const HdlDesign& hdl);

// Adds them to the design's texts, and points the sources at the copies. Each is looked for beside
// the source that names it, then in `folders`, and then among those `listed`. One that is not found
// is left to the tools, since only they know whether it is read.
void carry_tables(HdlDesign& hdl, const Strings& folders, const Strings& listed);

}  // namespace roundfold
