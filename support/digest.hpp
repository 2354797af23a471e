// SHA-256 of sources and settings, for cache keys and provenance.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace roundfold {

std::string sha256(std::string_view data);

// Covers the files' names and contents, but not the folders that they are in.
std::string sha256_of_files(const std::vector<fs::path>& files);

std::string sha256_of_folder(const FolderContent& files);

// Stands for the models, the bench and the kernels, which are all compiled in.
const std::string& sha256_of_this_program();

}  // namespace roundfold
