// A folder that is drawn into again and again, and that may hold its user's files too. A hidden
// list of hashes tells which files were drawn, and have not been changed since.
#pragma once

#include "support/files.hpp"

namespace roundfold {

// A file of the user's that has one of these names is renamed first. Both throw ToolError.
void write_drawn_files(const fs::path& folder, const FolderContent& files);

// Removes the files that were drawn earlier, other than these.
void remove_other_drawn_files(const fs::path& folder, const FolderContent& files);

}  // namespace roundfold
