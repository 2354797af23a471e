// Loads the vector files that a command names.
#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"

namespace roundfold {

struct LoadedVectors {
  std::string file;
  std::string text;
};

// One for each file, except that ACVP's answers join their prompts, under the name of those.
// Throws InputError.
std::vector<LoadedVectors> load_vector_files(const std::vector<fs::path>& files);

}  // namespace roundfold
