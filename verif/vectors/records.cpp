#include "verif/vectors/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace roundfold {
namespace {

Strings words_of(std::string_view text) {
  std::string letters = lower(text);
  std::ranges::replace_if(
      letters, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
  Strings words;
  for (const auto word : split(letters, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

std::string place_in_file(const std::string& file, std::size_t line) {
  return line == 0 ? file : fmt::format("{}:{}", file, line);
}

}  // namespace

bool is_json_text(std::string_view text) {
  const std::size_t start = text.find_first_not_of("[ \t\n");
  return start != std::string_view::npos && text[start] == '{';
}

std::string bare_excerpt(std::string_view text) {
  const std::string quoted = excerpt(text);
  return quoted.substr(1, quoted.size() - 2);
}

std::optional<std::string_view> Line::section() const {
  if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  return trim(text.substr(1, text.size() - 2));
}

std::string_view Line::field_name() const {
  const auto equals = text.find('=');
  return equals == std::string_view::npos ? "" : trim(text.substr(0, equals));
}

VectorText::VectorText(std::string_view text, std::string file_name)
    : file(std::move(file_name)), content(text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (is_json_text(text)) return;
  bool follows_blank = false;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view whole = take_line(text);
    if (whole.size() > mebibyte) {
      throw InputError(fmt::format("{}:{}: the line has {} bytes; the limit is {}", file, number,
                                   whole.size(), mebibyte));
    }
    // Each of several files that were joined may have had one.
    if (whole.starts_with(byte_order_mark)) whole.remove_prefix(byte_order_mark.size());
    whole = trim(whole);
    const auto code = trim(whole.substr(0, whole.find('#')));
    if (code.empty()) {
      if (lines.empty()) heading.append(whole).append("\n");
      follows_blank = follows_blank || whole.empty();
      continue;
    }
    lines.push_back({code, number, follows_blank});
    field_names_.insert(lower(lines.back().field_name()));
    follows_blank = false;
  }
  heading_words = words_of(heading);
}

VectorText VectorText::without_fields(bool (*is_intermediate)(const std::string& name),
                                      const std::function<void(const std::string&)>& note) const {
  const auto is_dropped = [&](const Line& line) {
    return is_intermediate(lower(line.field_name()));
  };
  const auto first = std::ranges::find_if(lines, is_dropped);
  if (first != lines.end()) {
    note(place(*first) + ": only results are checked, not intermediate values");
  }
  VectorText rest = *this;
  std::erase_if(rest.lines, is_dropped);
  return rest;
}

std::string VectorText::place(const Line& line) const {
  return fmt::format("{}:{}", file, line.number);
}

InputError VectorText::error(const Line& line, const std::string& problem) const {
  return InputError(place(line) + ": " + problem);
}

std::optional<std::string> VectorText::lack_of_closing_rule() const {
  if (lines.empty() || lines.back().is_rule()) return std::nullopt;
  return place(lines.back()) + ": the file ends without its line of =; is it truncated?";
}

bool VectorText::has_field(const std::string& name) const { return field_names_.contains(name); }

bool VectorText::has_line_starting(std::string_view start) const {
  return std::ranges::any_of(
      lines, [&](const Line& line) { return lower(line.text.substr(0, start.size())) == start; });
}

std::pair<std::string, Field> read_field(const VectorText& text, const Line& line,
                                         const FieldRules& rules) {
  if (line.field_name().empty()) {
    throw text.error(line, "expected NAME = VALUE or a # comment, but found " + excerpt(line.text));
  }
  const std::string name = lower(line.field_name());
  const std::string value(trim(line.text.substr(line.text.find('=') + 1)));
  Strings valid;
  for (const FieldRule& rule : rules) {
    for (const auto& alias : rule.names) {
      if (lower(alias) == name) return {rule.names.front(), {alias, value, line.number}};
      valid.push_back(alias);
    }
  }
  throw text.error(
      line, fmt::format("unknown field {}; use {}", excerpt(line.field_name()), one_of(valid)));
}

std::string Record::place() const { return place_in_file(file, line); }

std::string Record::place_of(const std::string& name) const {
  return place_in_file(file, fields.at(name).line);
}

void Record::rename(const std::string& from, const std::string& to) {
  if (has(from)) fields[to] = fields.extract(from).mapped();
}

void Record::derive(const std::string& name, const std::string& source, std::string value) {
  Field field = fields.at(source);
  field.value = std::move(value);
  fields[name] = std::move(field);
}

Bytes Record::hex(const std::string& name) const {
  if (!has(name)) return {};
  const Field& field = fields.at(name);
  return at_place(place_of(name) + ": " + field.name, [&] { return parse_hex(field.value); });
}

std::uint64_t Record::number(const std::string& name, int base) const {
  if (!has(name)) return 0;
  const std::string& digits = fields.at(name).value;
  const char* end = digits.data() + digits.size();
  const std::size_t prefix = base == 16 && lower(digits).starts_with("0x") ? 2 : 0;
  std::uint64_t value = 0;
  const auto [stop, problem] = std::from_chars(digits.data() + prefix, end, value, base);
  if (problem == std::errc{} && stop == end) return value;
  throw error(name, fmt::format("is {}; expected a whole {} number below 2^64", excerpt(digits),
                                base == 16 ? "hex" : "decimal"));
}

void Record::require_fields(const Strings& names) const {
  Strings missing = names;
  std::erase_if(missing, [&](const std::string& name) { return has(name); });
  if (missing.empty()) return;
  throw InputError(fmt::format("{}: the record that starts here has no {}; is it truncated?",
                               place(), one_of(missing)));
}

void Record::require_length(const std::string& name, bool holds,
                            const std::string& expected) const {
  if (holds) return;
  throw error(name,
              fmt::format("has {}; expected {}", counted(hex(name).size(), "byte"), expected));
}

InputError Record::error(const std::string& name, const std::string& problem) const {
  return InputError(fmt::format("{}: {} {}", place_of(name), fields.at(name).name, problem));
}

std::vector<Record> parse_records(const VectorText& text, const FieldRules& rules) {
  Strings required;
  for (const FieldRule& rule : rules) {
    if (rule.required) required.push_back(rule.names.front());
  }
  std::vector<Record> records;
  Record open{text.file};
  const auto close = [&] {
    if (open.fields.empty()) return;
    open.require_fields(required);
    records.push_back(open);
    open.fields.clear();
  };

  for (const Line& line : text.lines) {
    if (const auto section = line.section()) {
      close();
      open.section = lower(*section);
      continue;
    }
    auto [name, field] = read_field(text, line, rules);
    const bool complete =
        std::ranges::all_of(required, [&](const std::string& each) { return open.has(each); });
    if (open.has(name) || (line.follows_blank && complete)) close();
    if (open.fields.empty()) open.line = line.number;
    open.fields[name] = std::move(field);
  }
  close();
  return records;
}

}  // namespace roundfold
