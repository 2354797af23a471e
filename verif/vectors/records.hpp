// What all layouts of vector file share: numbered lines, and records of NAME = VALUE fields.
// Everything here throws InputError, with the file and the line.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace roundfold {

// JSON may be all one line. A VectorText has a lower limit for the lines of other layouts.
inline constexpr TextLimits vector_file_limits{.file_bytes = 64 * mebibyte,
                                               .line_bytes = 64 * mebibyte};

bool is_json_text(std::string_view text);

// A user's text for a message, as `excerpt` gives it but without the quotes.
std::string bare_excerpt(std::string_view text);

struct Line {
  std::string_view text;  // trimmed, and without its # comment
  std::size_t number;
  bool follows_blank;

  // What stands before the first "=", or nothing.
  [[nodiscard]] std::string_view field_name() const;

  // What stands in the brackets of a line such as [ENCRYPT].
  [[nodiscard]] std::optional<std::string_view> section() const;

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

  // Less the fields that give intermediate values, of which `note` hears once. `is_intermediate`
  // gets names in lower case.
  [[nodiscard]] VectorText without_fields(
      bool (*is_intermediate)(const std::string& name),
      const std::function<void(const std::string&)>& note) const;

  std::string file;
  std::string_view content;
  std::vector<Line> lines;  // but for blank ones and comments; JSON has none
  std::string heading;      // the comments above the first line
  Strings heading_words;    // of those, in lower case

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
  std::size_t line = 0;   // or 0 where lines mean nothing, and `file` tells the place
  std::string section{};  // the last [HEADING] above it, in lower case
  std::map<std::string, Field> fields{};

  [[nodiscard]] std::string place() const;
  [[nodiscard]] std::string place_of(const std::string& name) const;
  [[nodiscard]] bool has(const std::string& name) const { return fields.contains(name); }

  // Messages still give the file's name and line for it. It need not be there.
  void rename(const std::string& from, const std::string& to);

  // Sets a field that was worked out from `source`, which messages then name.
  void derive(const std::string& name, const std::string& source, std::string value);

  // A field that is not there reads as empty, or as 0.
  [[nodiscard]] Bytes hex(const std::string& name) const;
  [[nodiscard]] std::uint64_t number(const std::string& name, int base = 10) const;

  void require_fields(const Strings& names) const;

  // Unless `holds`, reports the length of a hex field, and the one that was `expected`.
  void require_length(const std::string& name, bool holds, const std::string& expected) const;

  // At the field's line. `problem` continues a sentence that starts with its name.
  [[nodiscard]] InputError error(const std::string& name, const std::string& problem) const;
};

// NIST's .rsp layout. A record ends at a blank line or a repeated field,
// but only once it has its required fields, so blank lines may be missing or doubled.
std::vector<Record> parse_records(const VectorText& text, const FieldRules& rules);

}  // namespace roundfold
