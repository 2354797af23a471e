// The list by which damage to a cache entry is found. It is in the format of sha256sum, with paths
// from the cache's root, and ends with entry.json, so that a list that was cut shows it too.
#pragma once

#include "support/files.hpp"

namespace roundfold {

// Lists the files of the job in `made`, which is about to become the entry in `folder`.
void write_checksums(const fs::path& made, const fs::path& folder);

// Whether every file that the entry was made with is as it was then.
bool is_intact(const fs::path& folder);

// Whether the folder has a list, whole or not, that was written for this place.
bool has_own_checksums(const fs::path& folder);

}  // namespace roundfold
