#include "support/hdl_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "support/error.hpp"
#include "support/hdl_file_list.hpp"
#include "support/hdl_tables.hpp"
#include "support/verilog_outline.hpp"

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
  Gatherer(const ListedSources& listed, HdlDesign& design) : listed_(listed), design_(design) {}

  void add_source(const fs::path& file) {
    const fs::path name = add(file);
    if (std::ranges::count(design_.files, name) == 0) design_.files.push_back(name);
  }

  // One at a time, since each may define more than it was taken for, and need others.
  void add_from_libraries() {
    if (listed_.library_files.empty() && listed_.library_folders.empty()) return;
    for (std::set<std::string> sought;;) {
      const std::set<std::string> missing = VerilogOutline(design_).missing();
      const auto module =
          std::ranges::find_if(missing, [&](const auto& name) { return !sought.contains(name); });
      if (module == missing.end()) return;
      sought.insert(*module);
      if (const auto file = library_with(*module)) add_library(*file);
    }
  }

 private:
  // Returns its name in the flat folder.
  std::string add(const fs::path& file) {
    std::error_code error;
    const fs::path identity = fs::weakly_canonical(file, error);
    if (names_.contains(identity)) return names_.at(identity);
    std::string name = names_[identity] = design_.unused_name(with_usual_ending(file));
    design_.texts[name] = "";
    design_.origins[name] = file.lexically_normal();
    const std::string text = text_of(file);
    design_.texts[name] = is_vhdl(file) ? text : with_flat_includes(text, file.parent_path());
    return name;
  }

  static std::string text_of(const fs::path& file) {
    return decode_text(read_file(file, most_file_bytes), file);
  }

  static std::string with_usual_ending(const fs::path& file) {
    if (is_vhdl(file)) return file.stem().string() + ".vhd";
    const bool is_usual = contains({".v", ".sv", ".vh", ".svh"}, file.extension().string());
    return file.filename().string() + (is_usual ? "" : ".sv");
  }

  [[nodiscard]] std::optional<fs::path> library_with(const std::string& module) const {
    for (const std::string& file : listed_.library_files) {
      const std::string text = text_of(file);
      for (const VerilogUnit& unit : units_in(HdlTokens::of_verilog(text))) {
        if (contains(unit.names, module)) return file;
      }
    }
    for (const fs::path folder : listed_.library_folders) {
      for (const std::string& ending : listed_.library_endings) {
        std::error_code error;
        if (fs::is_regular_file(folder / (module + ending), error))
          return folder / (module + ending);
      }
    }
    return std::nullopt;
  }

  // A library's module gives way to one of that name in the sources.
  void add_library(const fs::path& file) {
    const HdlDesign before = design_;
    const VerilogOutline outline(before);
    add_source(file);
    const std::string name = add(file);
    if (before.texts.contains(name)) return;
    const HdlTokens tokens = HdlTokens::of_verilog(design_.texts.at(name));
    HdlEdits edits(tokens);
    for (const VerilogUnit& unit : units_in(tokens)) {
      if (outline.defines(unit.names.front())) edits.remove(unit.first, unit.last);
    }
    design_.texts[name] = edits.result();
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
    Strings folders{own_folder};
    append(folders, listed_.sources.include_folders);
    append(folders, listed_.list_folders);
    folders.push_back(listed_.sources.working_folder);
    for (const fs::path folder : folders) {
      std::error_code error;
      if (fs::is_regular_file(folder / name, error)) return folder / name;
    }
    return std::nullopt;
  }

  const ListedSources& listed_;
  HdlDesign& design_;
  std::map<fs::path, std::string> names_;
};

Strings absolute_paths(Strings paths) {
  for (std::string& path : paths) path = fs::absolute(path).lexically_normal();
  return paths;
}

void add_parameters(HdlDesign& design, const HdlSources& sources) {
  const std::string number = R"(\d+|\d*'[sS]?[bodhBODH][0-9a-fA-F_]+)";
  const std::string word = std::ranges::any_of(sources.files, is_vhdl) ? R"(|[A-Za-z]\w*)" : "";
  const std::string form = fmt::format(R"([A-Za-z_]\w*=({}{}))", number, word);
  for (const std::string& parameter : sources.parameters) {
    require_form(parameter, form.c_str(), "a parameter such as WIDTH=8 or MASK=8'hff");
    const std::size_t sign = parameter.find('=');
    design.literals[parameter.substr(0, sign)] = parameter.substr(sign + 1);
  }
}

void add_defines(HdlDesign& design, const Strings& defines) {
  if (defines.empty()) return;
  for (std::string define : defines) {
    require_form(define, R"([A-Za-z_]\w*(=.*)?)", "a define such as FAST or DEPTH=4");
    if (define.find('=') != std::string::npos) define[define.find('=')] = ' ';
    design.texts[defines_file] += "`define " + define + "\n";
  }
  design.files.emplace_back(defines_file);
  design.origins[defines_file] = defines_file;
}

// A row may be made where the lists can no longer be read.
std::map<std::string, std::string> variables_used(const HdlSources& sources) try {
  return expand_lists(sources).sources.variables;
} catch (const InputError&) {
  return sources.variables;
}

}  // namespace

HdlDesign gather(const HdlSources& sources) {
  require_form(sources.top, R"([A-Za-z_]\w*)", "the name of the top module");
  for (const std::string& folder : sources.include_folders) {
    std::error_code error;
    if (!fs::is_directory(folder, error))
      throw InputError("no include folder " + shell_quote(folder));
  }
  const ListedSources listed = expand_lists(sources);
  HdlDesign design{.files = {}, .top = sources.top, .parameters = {}};
  add_parameters(design, listed.sources);
  add_defines(design, listed.sources.defines);

  Gatherer gatherer(listed, design);
  Strings tables;
  for (const std::string& file : listed.sources.files) {
    if (is_table(file)) {
      tables.push_back(file);
    } else {
      gatherer.add_source(file);
    }
  }
  gatherer.add_from_libraries();
  if (design.files.empty()) throw InputError("no Verilog or VHDL is among the sources");

  Strings table_folders = listed.list_folders;
  append(table_folders, listed.sources.include_folders);
  table_folders.push_back(sources.working_folder);
  for (const fs::path file : listed.sources.files) {
    if (!contains(table_folders, file.parent_path().string()))
      table_folders.push_back(file.parent_path());
  }
  carry_tables(design, table_folders, tables);
  // Such as a file of vectors, which kat would then not have run.
  const auto stray = std::ranges::find_if(sources.files, is_table);
  if (stray != sources.files.end() && !reads_tables(design)) {
    throw InputError(*stray + " is no source, and no source reads a table with $readmemh");
  }
  return design;
}

Json sources_to_json(const HdlSources& sources) {
  return {{"rtl", absolute_paths(sources.files)},
          {"top", sources.top},
          {"include", absolute_paths(sources.include_folders)},
          {"define", sources.defines},
          {"param", sources.parameters},
          {"folder", absolute_paths({sources.working_folder / "."}).front()},
          {"variables", variables_used(sources)}};
}

HdlSources sources_from_json(const Json& json) try {
  return {json.at("rtl"),
          json.at("top"),
          json.at("include"),
          json.at("define"),
          json.at("param"),
          json.value("folder", ""),
          json.value("variables", std::map<std::string, std::string>{})};
} catch (const Json::exception& error) {
  throw InputError(error.what());
}

}  // namespace roundfold
