// Where a user's algorithm comes from: a model in C, or else vector files alone.
#pragma once

#include "support/files.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace roundfold {

struct Origin {
  static constexpr const char* model = "model";
  static constexpr const char* vectors = "vectors";
  static constexpr const char* copies_folder = "src/";  // where a job has the texts

  std::string kind;             // also its flag, its key in a plan, and its field in a provenance
  std::vector<fs::path> paths;  // that the user named, made absolute

  // All that was read, by its path from the folder that holds it all.
  fs::path root;
  FolderContent texts;

  // `files` has their texts by absolute path.
  static Origin of(std::string kind, std::vector<fs::path> paths, const FolderContent& files);

  [[nodiscard]] bool is_model() const { return kind == model; }

  // That of the text, if there is only one.
  [[nodiscard]] std::string sha256() const;

  // The name of its first file or folder.
  [[nodiscard]] std::string label() const;

  // As words of a shell command.
  [[nodiscard]] std::string arguments() const;

  // A tool's message, with the user's files in place of our copies.
  [[nodiscard]] std::string with_originals(std::string_view message) const;

  [[nodiscard]] Json provenance() const;
};

}  // namespace roundfold
