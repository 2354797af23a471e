#include "support/plan_table.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "support/error.hpp"

namespace roundfold {

namespace {

// Each dot of a key opens a table, and the TOML library recurses through those without a limit.
void refuse_deep_keys(std::string_view text, const std::string& file) {
  constexpr int most_dots = 200;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const auto line = take_line(text);
    if (std::ranges::count(line.substr(0, line.find('#')), '.') <= most_dots) continue;
    throw InputError(fmt::format("{}:{}: more than {} dots in a line; a plan has no nested tables",
                                 file, number, most_dots));
  }
}

// What an editor or a habit has done to the line, if it is one of the usual things.
std::string toml_advice(std::string_view text, std::size_t line_number) {
  const auto lines = split(text, '\n');
  if (line_number == 0 || line_number > lines.size()) return "";
  std::string_view line = lines[line_number - 1];
  line = line.substr(0, line.find('#'));
  for (const char* quote : {"\u2018", "\u2019", "\u201A", "\u201C", "\u201D", "\u201E", "\u00AB"}) {
    if (line.find(quote) == std::string_view::npos) continue;
    return fmt::format(R"(the line has a curly quote, {}; use straight ones, as in "text")", quote);
  }
  const auto sides = split(line, '=');
  const std::string value = lower(trim(sides.back()));
  if (sides.size() != 2 || value.empty() || value.front() < 'a' || value.front() > 'z') return "";
  if (trim(sides.back()) == "true" || trim(sides.back()) == "false") return "";
  if (value == "true" || value == "false") return "write " + value + " in lower case";
  return excerpt(trim(sides.back())) + R"( needs quotes around it, as in "text")";
}

}  // namespace

struct PlanTable::Source {
  std::string file;
  std::shared_ptr<const toml::table> root;
  const toml::table* table;

  [[nodiscard]] std::string place(const toml::source_region& region) const {
    return fmt::format("{}:{}", file, std::max<toml::source_index>(region.begin.line, 1));
  }

  // Several keys can match, since TOML itself tells the cases apart.
  [[nodiscard]] std::vector<const toml::node*> find_all(const std::string& wanted) const {
    std::vector<const toml::node*> nodes;
    for (const auto& [key, node] : *table) {
      if (lower(key.str()) == wanted) nodes.push_back(&node);
    }
    return nodes;
  }

  [[nodiscard]] PlanValue value_of(const toml::node& node, const std::string& key) const {
    const std::string where = place(node.source()) + ": " + key;
    if (const auto* integer = node.as_integer())
      return {where, std::to_string(integer->get()), true};
    if (const auto* text = node.as_string()) return {where, std::string(trim(text->get())), false};
    if (const auto* real = node.as_floating_point())
      return {where, fmt::format("{}", real->get()), false};
    if (const auto* truth = node.as_boolean()) return {where, truth->get() ? "yes" : "no", false};
    throw InputError(where + ": expected a number or a quoted name");
  }
};

std::int64_t PlanValue::integer(std::int64_t least, std::int64_t most) const {
  if (is_integer && std::stoll(text) >= least && std::stoll(text) <= most) return std::stoll(text);
  throw InputError(fmt::format("{}: expected a whole number from {} to {}, not {}", place, least,
                               most, is_integer ? text : excerpt(text)));
}

PlanTable PlanTable::parse(std::string_view text, const std::string& file) {
  refuse_deep_keys(text, file);
  try {
    const auto root = std::make_shared<const toml::table>(toml::parse(text));
    return PlanTable(std::make_shared<const Source>(Source{file, root, root.get()}));
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string advice = toml_advice(text, line);
    throw InputError(fmt::format("{}:{}: not valid TOML: {}", file, line,
                                 advice.empty() ? error.description() : advice));
  }
}

std::string PlanTable::place() const { return source_->place(source_->table->source()); }

void PlanTable::allow_only(const Strings& keys) const {
  for (const auto& entry : *source_->table) {
    const toml::key& key = entry.first;
    at_place(source_->place(key.source()), [&] { require_known("key", lower(key.str()), keys); });
  }
}

std::vector<PlanValue> PlanTable::values(const std::string& key) const {
  const auto nodes = source_->find_all(key);
  if (nodes.empty()) return {};
  const std::string where = source_->place(nodes.back()->source());
  if (nodes.size() > 1) throw InputError(fmt::format("{}: {} is given twice", where, key));

  const toml::array* list = nodes.front()->as_array();
  if (list == nullptr) return {source_->value_of(*nodes.front(), key)};
  if (list->empty()) throw InputError(fmt::format("{}: {} needs at least one value", where, key));
  std::vector<PlanValue> found;
  for (const toml::node& item : *list) found.push_back(source_->value_of(item, key));
  return found;
}

std::vector<PlanValue> PlanTable::required_values(const std::string& key) const {
  auto found = values(key);
  if (found.empty()) throw InputError(fmt::format("{}: this table needs the key {}", place(), key));
  return found;
}

std::optional<PlanValue> PlanTable::single_value(const std::string& key) const {
  const auto found = values(key);
  if (found.size() > 1) throw InputError(found.front().place + ": expected one value, not a list");
  if (found.empty()) return std::nullopt;
  return found.front();
}

std::vector<PlanTable> PlanTable::tables(const std::string& key) const {
  std::vector<PlanTable> found;
  const auto add = [&](const toml::node& node) {
    if (!node.is_table()) {
      throw InputError(fmt::format("{}: expected a table that starts with [[{}]]",
                                   source_->place(node.source()), key));
    }
    found.push_back(PlanTable(
        std::make_shared<const Source>(Source{source_->file, source_->root, node.as_table()})));
  };
  for (const toml::node* node : source_->find_all(key)) {
    if (!node->is_array()) {
      add(*node);
      continue;
    }
    for (const toml::node& item : *node->as_array()) add(item);
  }
  return found;
}

std::map<std::string, PlanValue> PlanTable::entries(const std::string& key) const {
  std::map<std::string, PlanValue> found;
  for (const toml::node* node : source_->find_all(key)) {
    if (!node->is_table()) {
      throw InputError(fmt::format("{}: expected a table, as in {} = {{ NAME = 1 }}",
                                   source_->place(node->source()), key));
    }
    for (const auto& [name, value] : *node->as_table()) {
      found.emplace(name.str(), source_->value_of(value, key));
    }
  }
  return found;
}

}  // namespace roundfold
