#include "support/verilog_outline.hpp"

#include <algorithm>
#include <optional>

#include "support/verilog_keywords.hpp"

namespace roundfold {
namespace {

// A macro that pastes words together may make the name of any module.
constexpr const char* pasting = "``";

std::string file_node(const std::string& name) { return "/" + name; }

const VerilogUnit* unit_around(const VerilogFile& file, std::size_t at) {
  const auto unit = std::ranges::lower_bound(file.units, at, {}, &VerilogUnit::last);
  return unit != file.units.end() && unit->first <= at ? &*unit : nullptr;
}

std::size_t name_after(const HdlTokens& tokens, std::size_t keyword) {
  return keyword + (is_among(tokens[keyword + 1].text, "automatic static") ? 2 : 1);
}

bool opens_unit(const HdlTokens& tokens, std::size_t at) {
  if (!is_among(tokens[at].text, "module macromodule primitive package interface program class")) {
    return false;
  }
  const HdlToken& name = tokens[name_after(tokens, at)];
  return !is_among(tokens[at - 1].text, "typedef extern") &&
         (name.is_word() || name.kind == HdlToken::Kind::directive);
}

VerilogUnit unit_from(const HdlTokens& tokens, std::size_t keyword) {
  const std::size_t name = name_after(tokens, keyword);
  const bool has_no_ports = tokens[name + 1].text == ";" || tokens[name + 2].text == ")";
  VerilogUnit unit{{}, keyword, keyword, tokens[keyword].text == "package", !has_no_ports};
  while (tokens[unit.first - 1].kind == HdlToken::Kind::attribute ||
         tokens[unit.first - 1].text == "virtual") {
    --unit.first;
  }
  return unit;
}

}  // namespace

std::vector<VerilogUnit> units_in(const HdlTokens& tokens) {
  std::vector<VerilogUnit> units;
  std::optional<VerilogUnit> open;
  std::string end;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].macro.empty()) continue;
    if (opens_unit(tokens, i)) {
      const std::string its_end = "end" + replace_all(tokens[i].text, "macro", "");
      if (!open) {
        open = unit_from(tokens, i);
        end = its_end;
      }
      if (its_end == end) open->names.push_back(tokens[name_after(tokens, i)].content());
    } else if (open && tokens[i].text == end) {
      open->last = tokens[i + 1].text == ":" ? i + 2 : i;
      units.push_back(*open);
      open.reset();
    }
  }
  return units;
}

bool starts_instance(const HdlTokens& tokens, std::size_t at) {
  const std::string_view before = tokens[at - 1].text;
  if (!tokens[at].is_word() || is_hdl_keyword(tokens[at].text)) return false;
  if (is_among(before,
               "module interface function automatic static :: . @ `define `ifdef `ifndef") ||
      (before == ":" && is_among(tokens[at - 2].text, "begin end"))) {
    return false;
  }
  if (tokens[at + 1].text == "#") return true;
  return tokens[at + 1].is_word() && is_among(tokens[at + 2].text, "( [");
}

VerilogOutline::VerilogOutline(const HdlDesign& hdl) {
  for (const fs::path& file : hdl.files) {
    if (!is_vhdl(file)) read(hdl, file);
  }
  for (const auto& [name, file] : files_) link(name, file);

  reach(hdl.top);
  for (const auto& [name, file] : files_) {
    if (file.units.empty() && !file.is_included_in_unit) reach(file_node(name));
  }
  for (const auto& unit : defined_) {
    if (unit.first.starts_with('`')) reach(unit.first);
  }
  if (!reached_.contains(pasting)) return;
  for (const auto& [name, is_used_by_mention] : defined_) {
    if (is_used_by_mention) reach(name);
  }
}

void VerilogOutline::read(const HdlDesign& hdl, const std::string& name) {
  if (files_.contains(name)) return;
  VerilogFile& file = files_[name] = {HdlTokens::of_verilog(hdl.texts.at(name))};
  file.units = units_in(file.tokens);
  for (const VerilogUnit& unit : file.units) {
    for (const std::string& unit_name : unit.names) {
      defined_[unit_name] = unit.has_ports || unit.is_package;
    }
  }
  for (std::size_t i = 0; i < file.tokens.size(); ++i) {
    if (file.tokens[i].text != "`include") continue;
    const std::string included = file.tokens[i + 1].content();
    if (!hdl.texts.contains(included)) continue;
    read(hdl, included);
    files_.at(included).includers.insert(name);
    files_.at(included).is_included_in_unit |= unit_around(file, i) != nullptr;
  }
}

void VerilogOutline::link(const std::string& name, const VerilogFile& file) {
  for (const VerilogUnit& unit : file.units) {
    for (const std::string& unit_name : unit.names) {
      uses_[unit_name].insert({file_node(name), unit.names.front()});
    }
  }
  const HdlTokens& tokens = file.tokens;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const HdlToken& token = tokens[i];
    const VerilogUnit* unit = unit_around(file, i);
    std::string user = unit != nullptr ? unit->names.front() : file_node(name);
    if (!token.macro.empty()) user = "`" + std::string(token.macro);

    const std::string word = token.content();
    const auto known = token.is_word() ? defined_.find(word) : defined_.end();
    // A module without ports is most likely a bench, whose name a signal may share.
    const bool is_mention =
        known != defined_.end() &&
        (known->second || is_among(tokens[i + 1].text, ":: .") || tokens[i + 1].is_word());
    if (tokens[i - 1].text == "`include") {
      if (files_.contains(word)) uses_[user].insert(file_node(word));
    } else if (is_mention || starts_instance(tokens, i) || word == pasting ||
               token.kind == HdlToken::Kind::directive) {
      uses_[user].insert(word);
    }
  }
}

void VerilogOutline::reach(const std::string& node) {
  if (!reached_.insert(node).second || !uses_.contains(node)) return;
  for (const std::string& used : uses_.at(node)) reach(used);
}

bool VerilogOutline::needs(const VerilogUnit& unit) const {
  return reached_.contains(unit.names.front());
}

bool VerilogOutline::needs_file(const std::string& name) const {
  return reached_.contains(file_node(name));
}

bool VerilogOutline::needs_token(const std::string& file, std::size_t at) const {
  const VerilogUnit* unit = unit_around(files_.at(file), at);
  if (!files_.at(file).tokens[at].macro.empty()) return true;
  return unit != nullptr ? needs(*unit) : needs_file(file);
}

std::set<std::string> VerilogOutline::missing() const {
  std::set<std::string> names;
  for (const std::string& node : reached_) {
    if (!node.starts_with('`') && !node.starts_with('/') && !defines(node)) names.insert(node);
  }
  return names;
}

}  // namespace roundfold
