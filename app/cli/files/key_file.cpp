#include "app/cli/files/key_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/files.hpp"
#include "support/unicode.hpp"

namespace roundfold {
namespace {

constexpr std::size_t most_key_file_bytes = mebibyte;

Bytes key_from_hex(const std::string& content, const std::string& path) {
  const std::string text = decode_text(content, path);
  try {
    return parse_hex(text);
  } catch (const InputError&) {
    // The parser's own message would quote the key.
    throw InputError(path + " is not hex; it must have two of 0-9 and a-f for each byte");
  }
}

}  // namespace

bool looks_typed(std::string_view content) {
  const auto count = [&](auto is_counted) {
    return static_cast<std::size_t>(std::ranges::count_if(content, is_counted));
  };
  const std::size_t zeros = count([](char byte) { return byte == 0; });
  const std::size_t high = count([](unsigned char byte) { return byte > 127; });
  const std::size_t ascii = count([](unsigned char byte) {
    return std::isprint(byte) != 0 || byte == '\t' || byte == '\r' || byte == '\n';
  });

  // UTF-16 has a zero beside each ASCII character.
  const bool has_utf16_mark = content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF");
  if (zeros > 0) return has_utf16_mark || (ascii == zeros && ascii + zeros == content.size());
  if (content.empty() || ascii + high != content.size()) return false;
  const bool is_line_with_accents = content.ends_with('\n') && high <= content.size() / 5;
  return is_line_with_accents || is_utf8(content);
}

Bytes read_key_file(const Arguments& arguments, Purpose purpose) {
  const std::string path = arguments.text("--key-file");
  const std::string format = lower(arguments.text("--key-format"));
  if (arguments.has("--key-format")) {
    at_place("--key-format", [&] { require_known("format", format, {"raw", "hex"}); });
  }
  return at_place("--key-file", [&] {
    const std::string content = read_file(path, most_key_file_bytes);
    if (format == "hex") return key_from_hex(content, path);
    if (format.empty() && looks_typed(content)) {
      if (purpose == Purpose::new_output) {
        throw InputError(path +
                         " looks typed; give --key-format hex if it has the key's hex digits, or "
                         "--key-format raw if its bytes are the key, any final newline included");
      }
      fmt::print(stderr, "roundfold: {} looks typed, and is read as with --key-format raw\n", path);
    }
    return Bytes(content.begin(), content.end());
  });
}

}  // namespace roundfold
