#include "verif/model/model_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "support/error.hpp"
#include "support/locations.hpp"
#include "support/template.hpp"
#include "verif/model/supercop.hpp"

namespace roundfold {
namespace {

constexpr TextLimits source_limits{.file_bytes = 64 * mebibyte, .line_bytes = 64 * mebibyte};
constexpr const char* model_header = "roundfold/model.h";

// The ending of the unit that compiles such a file, or nothing for any other.
std::string unit_ending(const fs::path& file) {
  const std::string ending = lower(file.extension().string());
  if (ending == ".c") return ".c";
  if (ending == ".s") return ".S";
  return contains({".cc", ".cpp", ".cxx"}, ending) ? ".cpp" : "";
}

std::vector<fs::path> sources_within(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const bool is_hidden = file.filename().string().starts_with('.');
    if (!is_hidden && !unit_ending(file).empty()) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

struct Include {
  std::string name;
  bool is_quoted;
};

std::vector<Include> includes_in(std::string_view text) {
  static const std::regex directive(R"(^#\s*include\s*(["<])([^">]+)[">])");
  constexpr std::size_t longest_directive = 512;
  std::vector<Include> names;
  while (!text.empty()) {
    const std::string line(trim(take_line(text)).substr(0, longest_directive));
    std::smatch match;
    if (line.starts_with('#') && std::regex_search(line, match, directive)) {
      names.push_back({match[2], match[1] == "\""});
    }
  }
  return names;
}

class ModelReader {
 public:
  explicit ModelReader(std::string name) : name_(std::move(name)) {}

  ModelSources read(const std::vector<fs::path>& given) {
    std::vector<fs::path> paths;
    for (const fs::path& path : given) {
      paths.push_back(fs::absolute(path).lexically_normal());
      if (!paths.back().has_filename()) paths.back() = paths.back().parent_path();
      add(paths.back(), supercop::hash_function);
    }
    if (units_.empty()) throw InputError(given.front().string() + ": no C source is there");
    follow_includes();
    const fs::path api = units_.front().file.parent_path() / "api.h";
    const bool is_supercop = !mentions("roundfold_model") && mentions(supercop::hash_function);
    if (is_supercop) add_supercop_parts(api);

    ModelSources sources{Origin::of(Origin::model, paths, texts_), {}, {}};
    lay_out(sources, is_supercop);
    if (!is_supercop) return sources;
    for (const std::string& name : unresolved_) {
      if (auto text = supercop::header(name, copy_of(api, sources))) sources.folder[name] = *text;
    }
    sources.units.emplace_back("unit_supercop.c");
    sources.folder[sources.units.back()] = supercop::model_source(name_);
    return sources;
  }

 private:
  struct Unit {
    fs::path file;
    std::string function;  // that it helps to define, in SUPERCOP
  };

  void add(const fs::path& path, const std::string& function) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      const auto has_sources = [](const fs::path& folder) {
        return !sources_within(folder).empty();
      };
      const fs::path folder = supercop::implementation_in(path, name_, has_sources);
      for (const fs::path& file : sources_within(folder)) add(file, function);
      return;
    }
    folders_.push_back(path.parent_path());
    if (take(path) && !unit_ending(path).empty()) units_.push_back({path, function});
  }

  // Returns whether it is new.
  bool take(const fs::path& file) {
    if (texts_.contains(file)) return false;
    texts_[file] = read_text(file, source_limits);
    unsearched_.push_back(file);
    return true;
  }

  [[nodiscard]] bool mentions(const std::string& word) const {
    return std::ranges::any_of(
        texts_, [&](const auto& entry) { return entry.second.find(word) != std::string::npos; });
  }

  // What is not found may be the compiler's, or lie in a branch that is never taken.
  void follow_include(const fs::path& includer, const Include& include) {
    const std::string& name = include.name;
    std::vector<fs::path> folders{includer.parent_path()};
    append(folders, folders_);
    for (const fs::path& folder : folders) {
      const fs::path file = (folder / name).lexically_normal();
      std::error_code ignored;
      if (name == model_header || !fs::is_regular_file(file, ignored)) continue;
      take(file);
      // A source that another includes is no unit of its own.
      std::erase_if(units_,
                    [&](const Unit& unit) { return unit.file == file && file != includer; });
      const bool is_beside = include.is_quoted && folder == folders.front();
      if (!is_beside && fs::path(name).is_relative() && name.find("..") == std::string::npos) {
        found_.emplace(name, file);
      }
      return;
    }
    if (!contains(unresolved_, name)) unresolved_.push_back(name);
  }

  void follow_includes() {
    while (!unsearched_.empty()) {
      const fs::path file = unsearched_.front();
      unsearched_.erase(unsearched_.begin());
      for (const Include& include : includes_in(texts_.at(file))) follow_include(file, include);
    }
    if (units_.empty()) throw InputError("the model's sources only include each other");
  }

  void add_supercop_parts(const fs::path& api) {
    at_place("a SUPERCOP hash needs api.h", [&] { return take(api); });
    for (const std::string& name : Strings(unresolved_)) {
      if (const auto folder = supercop::folder_behind(name, api)) {
        add(*folder, fs::path(name).stem());
      }
    }
    unresolved_.emplace_back("crypto_hash.h");
    follow_includes();
  }

  static std::string copy_of(const fs::path& file, const ModelSources& sources) {
    return Origin::copies_folder + file.lexically_relative(sources.origin.root).string();
  }

  void lay_out(ModelSources& sources, bool is_supercop) const {
    // These stand in for an -I of each folder, whose names a Makefile could not hold.
    for (const auto& [name, file] : found_) {
      sources.folder[name] = fmt::format("#include <{}>\n", copy_of(file, sources));
    }
    for (const auto& [name, text] : sources.origin.texts)
      sources.folder[Origin::copies_folder + name] = text;
    sources.folder[model_header] = read_file(data_folder() / "sw/include" / model_header);
    for (const auto& [file, function] : units_) {
      const std::string unit = fmt::format("unit_{}", sources.units.size());
      sources.units.push_back(unit + unit_ending(file));
      sources.folder[sources.units.back()] =
          fill_template("verif/model/unit.in", {{"unit", unit},
                                                {"supercop", is_supercop},
                                                {"function", function},
                                                {"compresses", function != supercop::hash_function},
                                                {"file", copy_of(file, sources)}});
    }
  }

  std::string name_;
  FolderContent texts_;  // by absolute path
  std::vector<fs::path> unsearched_;
  std::vector<fs::path> folders_;
  std::vector<Unit> units_;
  std::map<std::string, fs::path> found_;  // by the name in an #include
  Strings unresolved_;
};

}  // namespace

bool may_be_of_model(const fs::path& path) {
  std::error_code ignored;
  const bool is_header = contains({".h", ".hpp", ".inc"}, lower(path.extension().string()));
  return is_header || !unit_ending(path).empty() || fs::is_directory(path, ignored);
}

ModelSources read_model(const std::string& name, const std::vector<fs::path>& paths) {
  return ModelReader(name).read(paths);
}

}  // namespace roundfold
