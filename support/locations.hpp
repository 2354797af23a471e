// Where roundfold finds its own files, and the environment variables that move them.
#pragma once

#include <optional>
#include <string>

#include "support/files.hpp"

namespace roundfold {

// An empty variable counts as unset.
std::optional<std::string> environment_variable(const std::string& name);

// This program as the user typed it, for commands that they can paste.
std::string invoked_as();

// The checkout: RTL, built-in plans and the other files that are read at run time.
const fs::path& data_folder();

// The virtual environment of the pinned FPGA tools.
fs::path pinned_tools_folder();

fs::path cache_folder();

// A path for a file of results, and back. That of an example or a built-in plan holds in any
// installation.
std::string path_to_store(const fs::path& path);
fs::path stored_path(const std::string& text);

}  // namespace roundfold
