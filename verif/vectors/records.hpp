// Reads files of NAME = VALUE records: NIST's .rsp layout and Botan's .vec layout.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/text.hpp"

namespace roundfold {

inline constexpr TextLimits vector_file_limits{.file_bytes = 64 * mebibyte, .line_bytes = mebibyte};

struct FieldRule {
  Strings names;  // the first is the one that records and messages use
  bool required = false;
};

struct Record {
  struct Field {
    std::string value;
    std::size_t line;
  };

  std::string file;
  std::size_t line = 0;
  std::string section;  // the last [HEADING] above it, in lower case
  std::map<std::string, Field> fields;

  // "FILE:LINE", of the record or of one field.
  [[nodiscard]] std::string place() const;
  [[nodiscard]] std::string place(const std::string& name) const;

  [[nodiscard]] Bytes hex(const std::string& name) const;
};

// A record ends at a blank line or a repeated field, but only once it has its required fields, so
// blank lines may be missing or doubled. Throws InputError.
std::vector<Record> parse_records(std::string_view text, const std::string& file,
                                  const std::vector<FieldRule>& rules);

}  // namespace roundfold
