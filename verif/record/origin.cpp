#include "verif/record/origin.hpp"

#include <regex>

#include "support/digest.hpp"
#include "support/locations.hpp"

namespace roundfold {

Origin Origin::of(std::string kind, std::vector<fs::path> paths, const FolderContent& files) {
  Origin origin{
      std::move(kind), std::move(paths), fs::path(files.begin()->first).parent_path(), {}};
  const auto take_in = [&](const fs::path& path) {
    while (*path.lexically_relative(origin.root).begin() == "..") {
      origin.root = origin.root.parent_path();
    }
  };
  for (const fs::path& path : origin.paths) take_in(path);
  for (const auto& [path, text] : files) take_in(path);
  for (const auto& [path, text] : files) {
    origin.texts[fs::path(path).lexically_relative(origin.root)] = text;
  }
  return origin;
}

std::string Origin::sha256() const {
  return texts.size() == 1 ? roundfold::sha256(texts.begin()->second) : sha256_of_folder(texts);
}

std::string Origin::label() const { return paths.front().filename(); }

std::string Origin::arguments() const {
  Strings words;
  for (const fs::path& path : paths) append(words, {"--" + kind, shell_quote(path.string())});
  return join(words, " ");
}

std::string Origin::with_originals(std::string_view message) const {
  static const std::regex copy(std::string(R"((^|\s)(\./)?)") + copies_folder);
  const std::string folder = replace_all((root / "").string(), "$", "$$");
  return std::regex_replace(std::string(message), copy, "$01" + folder);
}

Json Origin::provenance() const {
  Strings files;
  for (const fs::path& path : paths) files.push_back(path_to_store(path));
  return {{"files", files}, {"sha256", sha256()}};
}

}  // namespace roundfold
