// What all layouts of vector file share: numbered lines, and records of NAME = VALUE fields.
// Everything here throws InputError, with the file and the line.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace roundfold {

inline constexpr TextLimits vector_file_limits{.file_bytes = 64 * mebibyte, .line_bytes = mebibyte};

struct Line {
  std::string_view text;  // trimmed, and without its # comment
  std::size_t number;
  bool follows_blank;

  // What stands before the first "=", or nothing.
  [[nodiscard]] std::string_view field_name() const;

  // A row of "=", which parts the sections of some layouts.
  [[nodiscard]] bool is_rule() const {
    return text.find_first_not_of('=') == std::string_view::npos;
  }
};

// A vector file cut into lines. The text must outlive it.
struct VectorText {
  VectorText(std::string_view text, std::string file_name);

  [[nodiscard]] std::string place(const Line& line) const;
  [[nodiscard]] InputError error(const Line& line, const std::string& problem) const;

  // A warning, for the layouts that end with a row of "=", if this file does not.
  [[nodiscard]] std::optional<std::string> lack_of_closing_rule() const;

  // These two take lower case and ignore the file's.
  [[nodiscard]] bool has_field(const std::string& name) const;
  [[nodiscard]] bool has_line_starting(std::string_view start) const;

  std::string file;
  std::vector<Line> lines;  // but for blank ones and comments
  Strings heading_words;    // of the comments above the first line, in lower case

 private:
  std::set<std::string> field_names_;
};

struct FieldRule {
  Strings names;  // the first is the one that records use
  bool required = false;
};

using FieldRules = std::vector<FieldRule>;

struct Field {
  std::string name;  // as the file has it, for messages
  std::string value;
  std::size_t line;
};

// The field on a line, and the name that its rule gives it.
std::pair<std::string, Field> read_field(const VectorText& text, const Line& line,
                                         const FieldRules& rules);

struct Record {
  std::string file;
  std::size_t line = 0;
  std::string section{};  // the last [HEADING] above it, in lower case
  std::map<std::string, Field> fields{};

  [[nodiscard]] std::string place() const;
  [[nodiscard]] bool has(const std::string& name) const { return fields.contains(name); }

  // A field that is not there reads as empty, or as 0.
  [[nodiscard]] Bytes hex(const std::string& name) const;
  [[nodiscard]] std::uint64_t number(const std::string& name, int base = 10) const;

  void require_fields(const Strings& names) const;

  // Unless `holds`, reports the length of a hex field, and the one that was `expected`.
  void require_length(const std::string& name, bool holds, const std::string& expected) const;

  // At the field's line. `problem` continues a sentence that starts with its name.
  [[nodiscard]] InputError error(const std::string& name, const std::string& problem) const;
};

// NIST's .rsp layout and Botan's .vec layout. A record ends at a blank line or a repeated field,
// but only once it has its required fields, so blank lines may be missing or doubled.
std::vector<Record> parse_records(const VectorText& text, const FieldRules& rules);

}  // namespace roundfold
