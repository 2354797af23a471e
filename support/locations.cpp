#include "support/locations.hpp"

#include <cerrno>
#include <cstdlib>
#include <vector>

#include "support/error.hpp"

namespace roundfold {
namespace {

constexpr const char* installed_data = "share/roundfold";

bool has_our_files(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / "fpga/flow/rf_harness.sv", ignored);
}

// Looking upwards from the program keeps a checkout or an installation that has been moved or
// copied reading its own RTL. The last places are for other programs, which link the SystemC
// package.
std::vector<fs::path> places_for_data() {
  std::vector<fs::path> places;
  for (auto folder = fs::read_symlink("/proc/self/exe").parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    places.insert(places.end(), {folder, folder / installed_data});
  }
  places.insert(places.end(), {ROUNDFOLD_SOURCE_FOLDER, fs::path("/usr/local") / installed_data,
                               fs::path("/usr") / installed_data});
  return places;
}

fs::path find_data_folder() {
  if (const auto folder = environment_variable("ROUNDFOLD_DATA")) {
    if (has_our_files(*folder)) return fs::absolute(*folder);
    throw ToolError("ROUNDFOLD_DATA is " + *folder +
                    ", which is neither a checkout nor an installation's " + installed_data);
  }
  for (const fs::path& folder : places_for_data()) {
    if (has_our_files(folder)) return folder;
  }
  throw ToolError(std::string("roundfold's own files were not found; set ROUNDFOLD_DATA to an "
                              "installation's ") +
                  installed_data);
}

// One of the user's folders, by the XDG rules, unless `setting` names another.
fs::path user_folder(const std::string& setting, const char* xdg_variable, const char* under_home,
                     const char* name) {
  if (const auto folder = environment_variable(setting)) return fs::absolute(*folder);
  if (const auto base = environment_variable(xdg_variable)) return fs::absolute(*base) / name;
  if (const auto home = environment_variable("HOME"))
    return fs::absolute(*home) / under_home / name;
  throw InputError("HOME is not set, so there is no place for roundfold's files; set " + setting);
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
  const bool is_checkout = fs::exists(data_folder() / "CMakeLists.txt");
  if (is_checkout && !environment_variable("ROUNDFOLD_TOOLS")) return data_folder() / ".tools";
  return user_folder("ROUNDFOLD_TOOLS", "XDG_DATA_HOME", ".local/share", "roundfold-tools");
}

std::string path_to_store(const fs::path& path) {
  const fs::path absolute = fs::absolute(path).lexically_normal();
  const fs::path within = absolute.lexically_relative(data_folder());
  const bool is_ours =
      within.string().starts_with("examples/") || within.string().starts_with("app/");
  return is_ours ? within : absolute;
}

fs::path stored_path(const std::string& text) { return data_folder() / text; }

fs::path cache_folder() {
  return user_folder("ROUNDFOLD_CACHE", "XDG_CACHE_HOME", ".cache", "roundfold");
}

}  // namespace roundfold
