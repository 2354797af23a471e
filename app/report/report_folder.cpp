#include "app/report/report_folder.hpp"

#include <fmt/format.h>

#include "support/digest.hpp"
#include "support/draft.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace roundfold {
namespace {

// In the format of sha256sum.
constexpr const char* list_name = ".report-files";

std::string line_for(const std::string& name, std::string_view content) {
  return fmt::format("{}  {}\n", sha256(content), name);
}

std::string list_of(const FolderContent& files) {
  std::string list;
  for (const auto& [name, content] : files) list += line_for(name, content);
  return list;
}

std::string list_in_folder(const fs::path& folder) {
  return fs::is_regular_file(folder / list_name) ? read_file(folder / list_name) : "";
}

bool is_as_drawn(const fs::path& file, const std::string& list) {
  if (!fs::is_regular_file(file)) return false;
  const std::string name = file.filename();
  if (list.find("  " + name + "\n") != std::string::npos) {
    return list.find(line_for(name, read_file(file))) != std::string::npos;
  }
  // Release 0.1.0 left this file out of its list, so it is known by its heading.
  return name == "results.csv" && read_file(file).starts_with("algorithm,design,params,engine,");
}

fs::path free_name_beside(const fs::path& file) {
  for (int number = 1;; ++number) {
    fs::path name = file;
    name.replace_extension(fmt::format("yours-{}{}", number, file.extension().string()));
    if (!fs::exists(fs::symlink_status(name))) return name;
  }
}

void set_users_files_aside(const fs::path& folder, const FolderContent& files) try {
  const std::string list = list_in_folder(folder);
  for (const auto& [name, content] : files) {
    const fs::path file = folder / name;
    if (!fs::is_regular_file(file) || is_as_drawn(file, list)) continue;
    if (read_file(file) == content) continue;
    const fs::path aside = free_name_beside(file);
    fs::rename(file, aside);
    fmt::print(stderr, "{} was written or edited by you, and is now {}\n", name, aside.string());
  }
} catch (const fs::filesystem_error& error) {
  throw ToolError(fmt::format("cannot set a file of yours aside: {}", error.what()));
}

}  // namespace

void write_drawn_files(const fs::path& folder, const FolderContent& files) {
  set_users_files_aside(folder, files);
  std::set<std::string> names{list_name};
  for (const auto& file : files) names.insert(file.first);
  remove_abandoned_drafts(folder, names);

  // With both the old and the new on the list, a kill leaves no file that seems to be the user's.
  write_file(folder / list_name, list_in_folder(folder) + list_of(files));
  for (const auto& [name, content] : files) write_file(folder / name, content);
}

// Only the folder's own files are considered, so no list can name anything outside it.
void remove_other_drawn_files(const fs::path& folder, const FolderContent& files) try {
  const std::string list = list_in_folder(folder);
  for (const auto& file : fs::directory_iterator(folder)) {
    if (!files.contains(file.path().filename()) && is_as_drawn(file, list)) fs::remove(file);
  }
  write_file(folder / list_name, list_of(files));
} catch (const fs::filesystem_error& error) {
  throw ToolError(fmt::format("cannot remove outdated figures: {}", error.what()));
}

}  // namespace roundfold
