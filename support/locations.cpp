#include "support/locations.hpp"

#include <cerrno>
#include <cstdlib>

#include "support/error.hpp"

namespace roundfold {
namespace {

// Looking upwards from the program keeps a moved or copied checkout reading its own RTL.
fs::path find_data_folder() {
  for (auto folder = fs::read_symlink("/proc/self/exe").parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (fs::exists(folder / "fpga/flow/rf_harness.sv")) return folder;
  }
  return ROUNDFOLD_SOURCE_FOLDER;
}

}  // namespace

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::string invoked_as() { return program_invocation_name; }

const fs::path& data_folder() {
  static const fs::path folder = find_data_folder();
  return folder;
}

fs::path pinned_tools_folder() {
  if (const auto folder = environment_variable("ROUNDFOLD_TOOLS")) return fs::absolute(*folder);
  return data_folder() / ".tools";
}

fs::path cache_folder() {
  if (const auto folder = environment_variable("ROUNDFOLD_CACHE")) return fs::absolute(*folder);
  if (const auto base = environment_variable("XDG_CACHE_HOME")) {
    return fs::absolute(*base) / "roundfold";
  }
  if (const auto home = environment_variable("HOME")) {
    return fs::absolute(*home) / ".cache/roundfold";
  }
  throw InputError("HOME is not set, so there is no place for the cache; set ROUNDFOLD_CACHE");
}

}  // namespace roundfold
