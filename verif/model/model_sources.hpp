// A user's model as files: read once, and then laid out as a folder that any compiler can build.
#pragma once

#include "verif/record/origin.hpp"

namespace roundfold {

struct ModelSources {
  Origin origin;

  // The user's files under src/, with the headers and the units that are compiled at the top.
  FolderContent folder;
  Strings units;
};

// Whether it is a folder, a source or a header.
bool may_be_of_model(const fs::path& path);

// From sources, headers or folders, with all that they include. A hash of SUPERCOP's has no name of
// its own, and gets `name`. It runs no tool. Throws InputError.
ModelSources read_model(const std::string& name, const std::vector<fs::path>& paths);

}  // namespace roundfold
