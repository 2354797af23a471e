// The lines that sha256sum writes and reads.
#pragma once

#include <optional>
#include <string>

#include "support/text.hpp"

namespace roundfold {

struct Checksum {
  Bytes digest;
  std::string file;
  std::string tag{};  // the algorithm, in a line of the BSD style
};

struct LineStyle {
  bool binary = false;          // marks the name with *
  bool ends_with_zero = false;  // and so needs no escapes
};

// With its end.
std::string checksum_line(const Checksum& checksum, LineStyle style);

// Of either style, without its end.
std::optional<Checksum> parse_checksum_line(std::string_view line);

// The name as a line of --check shows it.
std::string checked_name(const std::string& file);

}  // namespace roundfold
