#include "support/hdl_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "support/error.hpp"

namespace roundfold {
namespace {

constexpr std::size_t most_file_bytes = 256 * mebibyte;
constexpr const char* defines_file = "roundfold_defines.sv";

void require_form(const std::string& text, const char* pattern, const char* expected) {
  constexpr std::size_t longest = 2000;
  if (text.size() <= longest && std::regex_match(text, std::regex(pattern))) return;
  throw InputError(fmt::format("expected {}, not {}", expected, excerpt(text)));
}

class Gatherer {
 public:
  Gatherer(const HdlSources& sources, HdlDesign& design) : sources_(sources), design_(design) {}

  // Returns its name in the flat folder.
  std::string add(const fs::path& file) {
    std::error_code error;
    const fs::path identity = fs::weakly_canonical(file, error);
    if (names_.contains(identity)) return names_.at(identity);
    std::string name = names_[identity] = unused_name(file);
    design_.texts[name] = "";
    const std::string text = decode_text(read_file(file, most_file_bytes), file);
    design_.texts[name] = with_flat_includes(text, file.parent_path());
    return name;
  }

 private:
  // Scripts and command lines can take it without quotes.
  [[nodiscard]] std::string unused_name(const fs::path& file) const {
    std::string name = file.filename();
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.'; }, '_');
    // The tools have files of their own beside it.
    const Strings taken{"top.sv", "rf_harness.sv", defines_file};
    const Strings endings{".v", ".sv", ".vh", ".svh"};
    if (!contains(endings, fs::path(name).extension().string())) name += ".sv";
    while (design_.texts.contains(name) || contains(taken, name)) name.insert(0, "_");
    return name;
  }

  // An include that cannot be found stays, since it may be in a branch that is not taken.
  std::string with_flat_includes(std::string text, const fs::path& own_folder) {
    constexpr std::string_view directive = "`include";
    for (auto at = text.find(directive); at != text.npos; at = text.find(directive, at + 1)) {
      const std::size_t open = text.find_first_not_of(" \t", at + directive.size());
      if (open == text.npos || text[open] != '"') continue;
      const std::size_t length =
          std::min(text.find_first_of("\"\n", open + 1), text.size()) - open - 1;
      if (const auto found = find(text.substr(open + 1, length), own_folder)) {
        text.replace(open + 1, length, add(*found));
      }
    }
    return text;
  }

  [[nodiscard]] std::optional<fs::path> find(const fs::path& name,
                                             const fs::path& own_folder) const {
    Strings folders = sources_.include_folders;
    folders.insert(folders.begin(), own_folder);
    for (const fs::path folder : folders) {
      std::error_code error;
      if (fs::is_regular_file(folder / name, error)) return folder / name;
    }
    return std::nullopt;
  }

  const HdlSources& sources_;
  HdlDesign& design_;
  std::map<fs::path, std::string> names_;
};

Strings absolute_paths(Strings paths) {
  for (std::string& path : paths) path = fs::absolute(path).lexically_normal();
  return paths;
}

}  // namespace

HdlDesign gather(const HdlSources& sources) {
  require_form(sources.top, R"([A-Za-z_]\w*)", "the name of the top module");
  for (const std::string& folder : sources.include_folders) {
    std::error_code error;
    if (!fs::is_directory(folder, error))
      throw InputError("no include folder " + shell_quote(folder));
  }
  HdlDesign design{.files = {}, .top = sources.top, .parameters = {}};
  for (const std::string& parameter : sources.parameters) {
    require_form(parameter, R"([A-Za-z_]\w*=(\d+|\d*'[sS]?[bodhBODH][0-9a-fA-F_]+))",
                 "a parameter such as WIDTH=8 or MASK=8'hff");
    const std::size_t sign = parameter.find('=');
    design.literals[parameter.substr(0, sign)] = parameter.substr(sign + 1);
  }
  for (std::string define : sources.defines) {
    require_form(define, R"([A-Za-z_]\w*(=.*)?)", "a define such as FAST or DEPTH=4");
    if (define.find('=') != std::string::npos) define[define.find('=')] = ' ';
    design.texts[defines_file] += "`define " + define + "\n";
  }
  if (!sources.defines.empty()) design.files.emplace_back(defines_file);

  Gatherer gatherer(sources, design);
  for (const std::string& file : sources.files) {
    const fs::path name = gatherer.add(file);
    if (std::ranges::count(design.files, name) == 0) design.files.push_back(name);
  }
  return design;
}

Json sources_to_json(const HdlSources& sources) {
  return {{"rtl", absolute_paths(sources.files)},
          {"top", sources.top},
          {"include", absolute_paths(sources.include_folders)},
          {"define", sources.defines},
          {"param", sources.parameters}};
}

HdlSources sources_from_json(const Json& json) try {
  return {json.at("rtl"), json.at("top"), json.at("include"), json.at("define"), json.at("param")};
} catch (const Json::exception& error) {
  throw InputError(error.what());
}

}  // namespace roundfold
