#include "verif/vectors/records.hpp"

#include <fmt/format.h>

#include "support/error.hpp"

namespace roundfold {
namespace {

class RecordParser {
 public:
  RecordParser(const std::string& file, const std::vector<FieldRule>& rules) : rules_(rules) {
    open_.file = file;
  }

  void read_line(std::string_view line) {
    ++line_number_;
    const auto content = trim(line.substr(0, line.find('#')));
    if (trim(line).empty()) {
      if (!open_.fields.empty() && missing_fields().empty()) close_record();
    } else if (content.starts_with('[') && content.ends_with(']')) {
      close_record();
      open_.section = lower(trim(content.substr(1, content.size() - 2)));
    } else if (!content.empty()) {
      read_field(content);
    }
  }

  std::vector<Record> finish() {
    close_record();
    return std::move(records_);
  }

 private:
  [[nodiscard]] InputError error(const std::string& problem) const {
    return InputError(fmt::format("{}:{}: {}", open_.file, line_number_, problem));
  }

  [[nodiscard]] const std::string& field_named(std::string_view name) const {
    Strings valid;
    for (const FieldRule& rule : rules_) {
      for (const auto& alias : rule.names) {
        if (lower(alias) == lower(name)) return rule.names.front();
        valid.push_back(alias);
      }
    }
    throw error(fmt::format("unknown field {}; use {}", excerpt(name), one_of(valid)));
  }

  void read_field(std::string_view content) {
    const auto equals = content.find('=');
    if (equals == std::string_view::npos) {
      throw error("expected NAME = VALUE, a [SECTION] or a # comment, but found " +
                  excerpt(content));
    }
    const std::string& name = field_named(trim(content.substr(0, equals)));
    if (open_.fields.contains(name)) close_record();
    if (open_.fields.empty()) open_.line = line_number_;
    open_.fields[name] = {std::string(trim(content.substr(equals + 1))), line_number_};
  }

  [[nodiscard]] Strings missing_fields() const {
    Strings missing;
    for (const FieldRule& rule : rules_) {
      if (rule.required && !open_.fields.contains(rule.names.front())) {
        missing.push_back(rule.names.front());
      }
    }
    return missing;
  }

  void close_record() {
    if (open_.fields.empty()) return;
    if (const Strings missing = missing_fields(); !missing.empty()) {
      throw InputError(fmt::format("{}: the record that starts here has no {}; is it truncated?",
                                   open_.place(), one_of(missing)));
    }
    records_.push_back(open_);
    open_.fields.clear();
  }

  const std::vector<FieldRule>& rules_;
  std::vector<Record> records_;
  Record open_;
  std::size_t line_number_ = 0;
};

}  // namespace

std::string Record::place() const { return fmt::format("{}:{}", file, line); }

std::string Record::place(const std::string& name) const {
  return fmt::format("{}:{}", file, fields.at(name).line);
}

Bytes Record::hex(const std::string& name) const {
  return at_place(place(name) + ": " + name, [&] { return parse_hex(fields.at(name).value); });
}

std::vector<Record> parse_records(std::string_view text, const std::string& file,
                                  const std::vector<FieldRule>& rules) {
  RecordParser parser(file, rules);
  while (!text.empty()) parser.read_line(take_line(text));
  return parser.finish();
}

}  // namespace roundfold
