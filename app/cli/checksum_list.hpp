// The lines that sha256sum writes and reads, and those of the BSD programs and of OpenSSL.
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

// The lines of a list, without their ends. It may be several lists joined, each in its own
// encoding. `name` is for the message of an InputError.
Strings lines_of_list(std::string_view bytes, const std::string& name);

// Of either style, without its end.
std::optional<Checksum> parse_checksum_line(std::string_view line);

// The name as a line of --check shows it.
std::string checked_name(const std::string& file);

}  // namespace roundfold
