#include "fpga/sources/vhdl_text.hpp"

#include <algorithm>
#include <set>

#include "support/hdl_tokens.hpp"

namespace roundfold {
namespace {

using VhdlFiles = std::map<std::string, HdlTokens>;

VhdlFiles tokens_of(const FolderContent& files) {
  VhdlFiles all;
  for (const auto& [name, text] : files) all.emplace(name, HdlTokens::of_vhdl(text));
  return all;
}

bool says(const HdlToken& token, std::string_view words) {
  return token.is_word() && is_among(lower(token.text), words);
}

// As in `entity NAME is`, where `at` is the name.
bool declares(const HdlTokens& tokens, std::size_t at, std::string_view kinds) {
  return says(tokens[at + 1], "is") && says(tokens[at - 1], kinds);
}

std::size_t next_word(const HdlTokens& tokens, std::size_t from, std::string_view words) {
  while (from < tokens.size() && !says(tokens[from], words)) ++from;
  return from;
}

// The first token of the library and use clauses before a design unit.
std::size_t start_of_context(const HdlTokens& tokens, std::size_t unit) {
  while (tokens[unit - 1].text == ";") {
    std::size_t start = unit - 1;
    while (start > 0 && tokens[start - 1].text != ";") --start;
    if (!says(tokens[start], "library use context")) break;
    unit = start;
  }
  return unit;
}

// `at` is the start of the type, which may be named with its package.
void resolve_type(const VhdlFiles& files, const HdlTokens& tokens, std::size_t at,
                  VhdlElement& element, int depth = 0) {
  while (tokens[at + 1].text == ".") at += 2;
  const std::string name = element.scalar_type = lower(tokens[at].text);
  if (is_among(name, "natural positive")) element.scalar_type = "integer";
  if (is_among(name, "std_logic std_ulogic")) element.scalar_type = "bit";
  if (is_among(name, "std_logic_vector std_ulogic_vector bit_vector unsigned signed")) {
    element.scalar_type = "bit";
    ++element.dimensions;
  }
  constexpr int deepest = 16;
  if (is_among(element.scalar_type, "bit integer boolean") || depth > deepest) return;
  for (const auto& [file, other] : files) {
    for (std::size_t i = 0; i < other.size(); ++i) {
      if (!says(other[i], name) || !declares(other, i, "type subtype")) continue;
      if (says(other[i - 1], "subtype"))
        return resolve_type(files, other, i + 2, element, depth + 1);
      if (!says(other[i + 2], "array")) return;
      ++element.dimensions;
      return resolve_type(files, other, other.closing(i + 3) + 2, element, depth + 1);
    }
  }
}

std::vector<VhdlElement> elements_in(const VhdlFiles& files, const HdlTokens& tokens,
                                     std::size_t open) {
  std::vector<VhdlElement> elements;
  const std::size_t close = tokens.closing(open);
  for (std::size_t first = open + 1; first < close;) {
    const std::size_t end = std::min(tokens.next(";", first), close);
    const std::size_t colon = std::min(tokens.next(":", first), end);
    const std::size_t type = colon + (says(tokens[colon + 1], "in out inout buffer") ? 2 : 1);
    VhdlElement element{};
    element.type = tokens.span(type, std::min(tokens.next(":=", type), end) - 1);
    resolve_type(files, tokens, type, element);
    for (std::size_t i = first; i < colon; ++i) {
      if (!tokens[i].is_word() || says(tokens[i], "signal constant")) continue;
      element.name = tokens[i].text;
      elements.push_back(element);
    }
    first = end + 1;
  }
  return elements;
}

// With its context, on one line, under another name.
std::string copy_of_entity(const VhdlFiles& files, const std::string& name,
                           const std::string& new_name) {
  for (const auto& [file, tokens] : files) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!says(tokens[i], name) || !declares(tokens, i, "entity")) continue;
      const std::size_t last = tokens.next(";", next_word(tokens, i, "end"));
      std::string copy;
      for (std::size_t j = start_of_context(tokens, i - 1); j <= last; ++j) {
        if (tokens[j].text.begin() != tokens[j - 1].text.end()) copy += ' ';
        copy += says(tokens[j], name) ? new_name : std::string(tokens[j].text);
      }
      return copy + "\n";
    }
  }
  return "";
}

// The architecture that goes with this mention of an entity, if it names one.
std::string architecture_at(const HdlTokens& tokens, std::size_t at) {
  if (says(tokens[at - 1], "of") && says(tokens[at - 3], "architecture")) {
    return lower(tokens[at - 2].text);
  }
  if (says(tokens[at - 1], "of") && says(tokens[at - 3], "configuration")) {
    return lower(tokens[next_word(tokens, at, "for") + 1].text);
  }
  const std::size_t before = at - (tokens[at - 1].text == "." ? 3 : 1);
  const bool is_bound = says(tokens[before], "entity") && tokens[at + 1].text == "(";
  return is_bound ? lower(tokens[at + 2].text) : "";
}

// Enumerations, and integers that have a range of their own.
std::set<std::string> scalar_types(const VhdlFiles& files) {
  std::set<std::string> types{"boolean", "natural", "bit"};
  for (const auto& [name, tokens] : files) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!declares(tokens, i, "type subtype")) continue;
      if (tokens[i + 2].text == "(" || says(tokens[i + 3], "range"))
        types.insert(lower(tokens[i].text));
    }
  }
  return types;
}

// Of the type from `first` to just before `end`, or nothing if it is no such scalar.
std::string leftmost_value(const HdlTokens& tokens, std::size_t first, std::size_t end,
                           const std::set<std::string>& types) {
  if (first + 1 == end && types.contains(lower(tokens[first].text))) {
    return std::string(tokens[first].text) + "'left";
  }
  if (!says(tokens[first + 1], "range")) return "";
  const std::size_t direction = next_word(tokens, first, "to downto");
  return direction < end ? replace_all(tokens.span(first + 2, direction - 1), "\n", " ") : "";
}

}  // namespace

std::optional<VhdlEntity> find_entity(const FolderContent& files, const std::string& name) {
  const VhdlFiles all = tokens_of(files);
  for (const auto& [file, tokens] : all) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!declares(tokens, i, "entity") || !says(tokens[i], lower(name))) continue;
      VhdlEntity entity{};
      entity.name = tokens[i].text;
      entity.context = tokens.span(start_of_context(tokens, i - 1), i - 2);
      std::size_t clause = i + 2;
      if (says(tokens[clause], "generic")) {
        const std::size_t end = tokens.closing(clause + 1) + 1;
        entity.generic_clause = tokens.span(clause, end);
        entity.generics = elements_in(all, tokens, clause + 1);
        clause = end + 1;
      }
      if (says(tokens[clause], "port")) entity.ports = elements_in(all, tokens, clause + 1);
      return entity;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> line_of_assignment(std::string_view text, const std::string& signal,
                                              std::size_t declared_at) {
  const HdlTokens tokens = HdlTokens::of_vhdl(text);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!says(tokens[i], lower(signal))) continue;
    const std::size_t sign = tokens[i + 1].text == "(" ? tokens.closing(i + 1) + 1 : i + 1;
    if (tokens.span(sign, sign + 1) != "<=") continue;
    if (!is_among(lower(tokens[i - 1].text), "; : > begin then else loop select generate"))
      continue;
    const auto line =
        static_cast<std::size_t>(std::count(text.begin(), tokens[i].text.begin(), '\n')) + 1;
    if (line >= declared_at) return line;
  }
  return std::nullopt;
}

FolderContent in_one_library(const FolderContent& files) {
  const VhdlFiles all = tokens_of(files);
  std::set<std::string> units;
  for (const auto& [name, tokens] : all) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (declares(tokens, i, "entity package context")) units.insert(lower(tokens[i].text));
    }
  }
  FolderContent edited;
  for (const auto& [name, tokens] : all) {
    HdlEdits edits(tokens);
    std::set<std::string> libraries;
    std::size_t end_of_clause = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const std::string word = lower(tokens[i].text);
      if (word == "library") {
        end_of_clause = tokens.next(";", i);
      } else if (i < end_of_clause && tokens[i].is_word() && !is_among(word, "ieee std work")) {
        libraries.insert(word);
        edits.replace(i, "work");
      } else if (libraries.contains(word) && tokens[i + 1].text == "." &&
                 tokens[i - 1].text != ".") {
        const bool is_here =
            units.contains(lower(tokens[i + 2].text)) || says(tokens[i + 2], "all");
        edits.replace(i, "work");
        if (!is_here && says(tokens[i - 1], "use")) edits.remove(i - 1, tokens.next(";", i));
      }
    }
    edited[name] = edits.result();
  }
  return edited;
}

FolderContent with_initial_values(const FolderContent& files) {
  const VhdlFiles all = tokens_of(files);
  const std::set<std::string> types = scalar_types(all);
  FolderContent edited;
  for (const auto& [name, tokens] : all) {
    HdlEdits edits(tokens);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].text == "(") i = tokens.closing(i);  // which may hold ports or parameters
      if (!says(tokens[i], "signal") || tokens[i - 1].text == ":") continue;
      const std::size_t end = tokens.next(";", i);
      if (tokens.span(i, end).find(":=") != std::string_view::npos) continue;
      const std::string value = leftmost_value(tokens, tokens.next(":", i) + 1, end, types);
      if (!value.empty() && end < tokens.size()) edits.replace(end, " := " + value + ";");
    }
    edited[name] = edits.result();
  }
  return edited;
}

FolderContent with_an_entity_for_each_architecture(const FolderContent& files) {
  const VhdlFiles all = tokens_of(files);
  std::map<std::string, std::string> last_architectures;
  for (const auto& [name, tokens] : all) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!says(tokens[i - 3], "architecture") || !declares(tokens, i, "of")) continue;
      last_architectures[lower(tokens[i].text)] = lower(tokens[i - 2].text);
    }
  }
  FolderContent edited;
  for (const auto& [name, tokens] : all) {
    HdlEdits edits(tokens);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const auto entity = last_architectures.find(lower(tokens[i].text));
      if (entity == last_architectures.end()) continue;
      const std::string architecture = architecture_at(tokens, i);
      if (architecture.empty() || architecture == entity->second) continue;
      const std::string new_name = join({entity->first, architecture}, "_as_");
      edits.replace(i, new_name);
      edited["entity-" + new_name + ".vhd"] = copy_of_entity(all, entity->first, new_name);
    }
    edited[name] = edits.result();
  }
  return edited;
}

}  // namespace roundfold
