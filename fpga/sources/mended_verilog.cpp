#include "fpga/sources/mended_verilog.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/verilog_keywords.hpp"
#include "support/verilog_outline.hpp"

namespace roundfold {
namespace {

bool names_macro(std::string_view directive) {
  return is_among(directive, "`define `undef `ifdef `ifndef `elsif");
}

// Other files may depend on its macros, and an `ifdef may reach beyond it.
void remove_all_but_macros(HdlEdits& edits, const HdlTokens& tokens, const VerilogUnit& unit) {
  for (std::size_t i = unit.first; i <= unit.last; ++i) {
    if (names_macro(tokens[i].text)) {
      ++i;
    } else if (tokens[i].macro.empty() && !is_among(tokens[i].text, "`else `endif")) {
      edits.remove(i, i);
    }
  }
}

// What a bench has round its modules.
void remove_bench_preamble(HdlEdits& edits, const HdlTokens& tokens, const HdlDesign& hdl) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].macro.empty()) continue;
    if (is_among(tokens[i].text, "import bind") && tokens[i + 1].kind != HdlToken::Kind::other) {
      edits.remove(i, tokens.next(";", i));
      continue;
    }
    const bool is_absent =
        tokens[i].text == "`include" && !hdl.texts.contains(tokens[i + 1].content());
    const bool is_strict = tokens[i].text == "`default_nettype" && tokens[i + 1].text == "none";
    if (is_absent || is_strict) edits.remove(i, i + 1);
  }
}

// Whether the word is an argument of the macro that it stands in.
bool is_macro_argument(const HdlTokens& tokens, std::size_t at) {
  if (tokens[at].macro.empty()) return false;
  std::size_t name = at;
  while (tokens[name].text.begin() != tokens[at].macro.begin() && name > 0) --name;
  if (tokens[name + 1].text != "(" || tokens[name + 1].text.begin() != tokens[name].text.end()) {
    return false;
  }
  return tokens.next(tokens[at].text, name + 2) < tokens.closing(name + 1);
}

bool is_systemverilog_file(const HdlDesign& hdl, const std::string& name) {
  const fs::path origin = hdl.origins.contains(name) ? hdl.origins.at(name) : name;
  return is_among(lower(origin.extension().string()), ".sv .svh");
}

// A header and the files that include it declare names for each other.
std::map<std::string, std::set<std::string>> keyword_names_by_file(const HdlDesign& hdl,
                                                                   const VerilogOutline& outline) {
  std::map<std::string, std::set<std::string>> own;
  for (const auto& [name, file] : outline.files()) {
    if (!is_systemverilog_file(hdl, name)) own[name] = keywords_used_as_names(file.tokens);
  }
  auto shared = own;
  for (const auto& [name, file] : outline.files()) {
    if (!file.units.empty()) continue;
    for (const std::string& includer : file.includers) {
      shared[name].insert(own[includer].begin(), own[includer].end());
      shared[includer].insert(own[name].begin(), own[name].end());
    }
  }
  return shared;
}

// Whether it names a port of an instance, or a module, which another file declares.
bool names_something_elsewhere(const VerilogOutline& outline, const HdlTokens& tokens,
                               std::size_t at) {
  if (tokens[at - 1].text == ".") return is_among(tokens[at - 2].text, "( ,");
  return outline.defines(tokens[at].content()) &&
         (tokens[at + 1].text == "#" || tokens[at + 2].text == "(");
}

struct KeywordNames {
  std::map<std::string, std::vector<std::size_t>> places;  // by file

  // A macro loses the blank that ends an escaped name, so these get another name instead.
  std::set<std::string> in_macros;
};

KeywordNames find_keyword_names(const HdlDesign& hdl, const VerilogOutline& outline) {
  KeywordNames found;
  auto names = keyword_names_by_file(hdl, outline);
  for (const auto& [name, file] : outline.files()) {
    const HdlTokens& tokens = file.tokens;
    std::vector<std::size_t>& places = found.places[name];
    std::size_t end_of_arguments = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].kind == HdlToken::Kind::directive && tokens[i + 1].text == "(") {
        end_of_arguments = std::max(end_of_arguments, tokens.closing(i + 1));
      }
      if (!is_systemverilog_keyword(tokens[i].text) || names_macro(tokens[i - 1].text)) continue;
      const std::string word(tokens[i].text);
      const bool is_name =
          names[name].contains(word) || names_something_elsewhere(outline, tokens, i);
      if (!is_name || is_macro_argument(tokens, i)) continue;
      places.push_back(i);
      if (i < end_of_arguments || !tokens[i].macro.empty()) found.in_macros.insert(word);
    }
  }
  return found;
}

class PackageOrder {
 public:
  explicit PackageOrder(const HdlDesign& hdl) : outline_(hdl) {
    for (const fs::path& name : hdl.files) {
      for (const VerilogUnit& unit : outline_.files().at(name).units) {
        if (unit.is_package) homes_.try_emplace(unit.names.front(), name);
      }
    }
    for (const fs::path& name : hdl.files) place(name);
  }

  std::vector<fs::path> files;

 private:
  void place(const std::string& name) {
    if (!seen_.insert(name).second) return;
    const HdlTokens& tokens = outline_.files().at(name).tokens;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i + 1].text != "::") continue;
      if (const auto home = homes_.find(tokens[i].content()); home != homes_.end()) {
        place(home->second);
      }
    }
    files.emplace_back(name);
  }

  VerilogOutline outline_;
  std::map<std::string, std::string> homes_;
  std::set<std::string> seen_;
};

}  // namespace

void drop_unused_units(HdlDesign& hdl) {
  const HdlDesign original = hdl;
  const VerilogOutline outline(original);
  // A tool's own words are the clearest for a top that is missing or cut short.
  if (!outline.defines(hdl.top)) return;
  for (const auto& [name, file] : outline.files()) {
    HdlEdits edits(file.tokens);
    for (const VerilogUnit& unit : file.units) {
      if (!outline.needs(unit)) remove_all_but_macros(edits, file.tokens, unit);
    }
    if (!outline.needs_file(name)) remove_bench_preamble(edits, file.tokens, original);
    hdl.texts[name] = edits.result();
  }
}

void read_each_file_once(HdlDesign& hdl) {
  const HdlDesign original = hdl;
  const VerilogOutline outline(original);
  int guards = 0;
  for (const auto& [name, file] : outline.files()) {
    const bool is_listed = std::ranges::count(hdl.files, fs::path(name)) > 0;
    bool has_code = false;
    for (std::size_t i = 0; i < file.tokens.size(); ++i) {
      has_code |= file.tokens[i].macro.empty() && is_among(file.tokens[i].text, "; ,");
    }
    if (file.includers.empty() || !has_code) continue;
    if (file.units.empty() && file.is_included_in_unit) {
      std::erase(hdl.files, fs::path(name));
    } else if (is_listed || !file.units.empty()) {
      hdl.texts[name] =
          fmt::format("`ifndef ROUNDFOLD_READ_{0} {1}\n`define ROUNDFOLD_READ_{0}\n`endif\n",
                      ++guards, original.texts.at(name));
    }
  }
}

void put_packages_first(HdlDesign& hdl) { hdl.files = PackageOrder(hdl).files; }

void escape_keywords(HdlDesign& hdl) {
  const HdlDesign original = hdl;
  const VerilogOutline outline(original);
  const KeywordNames names = find_keyword_names(original, outline);
  for (const auto& [name, file] : outline.files()) {
    const HdlTokens& tokens = file.tokens;
    HdlEdits edits(tokens);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].text == "`begin_keywords") edits.remove(i, i + 1);
      if (tokens[i].text == "`end_keywords") edits.remove(i, i);
    }
    for (const std::size_t at : names.places.at(name)) {
      const std::string word(tokens[at].text);
      const bool is_renamed = names.in_macros.contains(word) || is_built_in_class(word);
      edits.replace(at, is_renamed ? word + "_as_name" : "\\" + word + " ");
    }
    hdl.texts[name] = edits.result();
  }
}

void replace_instances(HdlDesign& hdl, const std::map<std::string, std::string>& statements) {
  const HdlDesign original = hdl;
  const VerilogOutline outline(original);
  for (const auto& [name, file] : outline.files()) {
    HdlEdits edits(file.tokens);
    for (std::size_t i = 0; i < file.tokens.size(); ++i) {
      const auto statement = statements.find(file.tokens[i].content());
      if (statement == statements.end() || !starts_instance(file.tokens, i)) continue;
      edits.remove(i, file.tokens.next(";", i) - 1);
      edits.replace(i, statement->second);
    }
    hdl.texts[name] = edits.result();
  }
}

void drop_system_tasks(HdlDesign& hdl, std::string_view tasks) {
  const HdlDesign original = hdl;
  const VerilogOutline outline(original);
  for (const auto& [name, file] : outline.files()) {
    const HdlTokens& tokens = file.tokens;
    HdlEdits edits(tokens);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].kind != HdlToken::Kind::task || !is_among(tokens[i].text, tasks)) continue;
      edits.remove(i, tokens[i + 1].text == "(" ? tokens.closing(i + 1) : i);
    }
    hdl.texts[name] = edits.result();
  }
}

}  // namespace roundfold
