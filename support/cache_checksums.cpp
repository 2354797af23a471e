#include "support/cache_checksums.hpp"

#include "support/cache_layout.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace roundfold {
namespace {

namespace layout = cache_layout;

// What stands between a file's hash and its name: "  KIND/KEY/".
std::string separator_for(const fs::path& folder) {
  return "  " + (folder.parent_path().filename() / folder.filename() / "").string();
}

}  // namespace

void write_checksums(const fs::path& made, const fs::path& folder) {
  std::vector<fs::path> names;
  for (const auto& file : fs::recursive_directory_iterator(made)) {
    const fs::path name = file.path().lexically_relative(made);
    if (file.is_regular_file() && name != layout::entry_file) names.push_back(name);
  }
  names.emplace_back(layout::entry_file);

  std::string list;
  for (const fs::path& name : names) {
    list += sha256(read_file(made / name)) + separator_for(folder) + name.string() + "\n";
  }
  write_file(made / layout::checksums_file, list);
}

bool is_intact(const fs::path& folder) try {
  const std::string separator = separator_for(folder);
  const std::string list = read_file(folder / layout::checksums_file);
  if (!list.ends_with(separator + layout::entry_file + "\n")) return false;
  for (std::string_view rest = list; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const auto hash_size = line.find(separator);
    if (hash_size == std::string_view::npos) return false;
    const fs::path file = folder / line.substr(hash_size + separator.size());
    if (sha256(read_file(file)) != line.substr(0, hash_size)) return false;
  }
  return true;
} catch (const InputError&) {
  return false;
}

bool has_own_checksums(const fs::path& folder) try {
  const std::string list = read_file(folder / layout::checksums_file);
  const bool is_cut_before_a_name = list.find('\n') == std::string::npos;
  return is_cut_before_a_name || list.find(separator_for(folder)) != std::string::npos;
} catch (const InputError&) {
  return false;
}

}  // namespace roundfold
