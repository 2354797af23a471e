#include "app/cli/checksum_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/files.hpp"

namespace roundfold {
namespace {

std::string escaped(const std::string& name) {
  return replace_all(replace_all(replace_all(name, "\\", "\\\\"), "\n", "\\n"), "\r", "\\r");
}

std::optional<std::string> unescaped(std::string_view text) {
  constexpr std::string_view letters = "\\nr";
  constexpr std::string_view meanings = "\\\n\r";
  std::string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\\') {
      name += text[i];
      continue;
    }
    const std::size_t index = ++i < text.size() ? letters.find(text[i]) : std::string_view::npos;
    if (index == std::string_view::npos) return std::nullopt;
    name += meanings[index];
  }
  return name;
}

bool is_digest(std::string_view text) {
  const auto is_digit = [](unsigned char letter) { return std::isxdigit(letter) != 0; };
  return !text.empty() && text.size() % 2 == 0 && std::ranges::all_of(text, is_digit);
}

// DIGEST, a blank, a second blank or *, NAME
std::optional<Checksum> parse_plain(std::string_view line) {
  const std::size_t end = line.find_first_of(" \t");
  if (end == std::string_view::npos || !is_digest(line.substr(0, end))) return std::nullopt;
  std::string_view name = line.substr(end + 1);
  if (name.size() > 1 && (name.front() == ' ' || name.front() == '*')) name.remove_prefix(1);
  return Checksum{parse_hex(line.substr(0, end)), std::string(name)};
}

// TAG (NAME) = DIGEST
std::optional<Checksum> parse_tagged(std::string_view line) {
  const std::size_t open = line.find('(');
  const std::size_t close = line.rfind(')');
  if (open == std::string_view::npos || close == std::string_view::npos || close < open) {
    return std::nullopt;
  }
  const std::string_view tag = trim(line.substr(0, open));
  const std::string_view rest = trim(line.substr(close + 1));
  if (tag.empty() || !rest.starts_with('=') || !is_digest(trim(rest.substr(1))))
    return std::nullopt;
  return Checksum{parse_hex(rest.substr(1)), std::string(line.substr(open + 1, close - open - 1)),
                  std::string(tag)};
}

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

// The length of the UTF-16 at the start of `bytes`. Each line of a list starts in ASCII, so one
// whose first two bytes have no zero belongs to the next list.
std::size_t utf16_length(std::string_view bytes) {
  const bool is_big_endian = bytes.starts_with("\xFE\xFF");
  if (!is_big_endian && !bytes.starts_with("\xFF\xFE")) return 0;
  const std::string_view line_end(is_big_endian ? "\0\n" : "\n\0", 2);
  for (std::size_t at = 2; at + 2 <= bytes.size(); at += 2) {
    const bool starts_line = bytes.substr(at - 2, 2) == line_end;
    if (starts_line && bytes[at + (is_big_endian ? 0 : 1)] != '\0') return at;
  }
  return bytes.size();
}

// A byte-order mark starts another list, even where the one before lacked its last line end.
void add_list_line(std::string_view line, Strings& lines) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  while (line.starts_with(utf8_mark)) line.remove_prefix(utf8_mark.size());
  const std::size_t mark = line.find(utf8_mark);
  if (mark != std::string_view::npos && parse_checksum_line(line.substr(0, mark)) &&
      parse_checksum_line(line.substr(mark + utf8_mark.size()))) {
    lines.emplace_back(line.substr(0, mark));
    line.remove_prefix(mark + utf8_mark.size());
  }
  lines.emplace_back(line);
}

}  // namespace

Strings lines_of_list(std::string_view bytes, const std::string& name) {
  Strings lines;
  if (bytes.find('\n') == std::string_view::npos && utf16_length(bytes) == 0) {
    for (const std::string_view line : split(bytes, '\r')) add_list_line(line, lines);
    return lines;
  }
  while (!bytes.empty()) {
    const std::size_t length = utf16_length(bytes);
    if (length == 0) {
      add_list_line(take_line(bytes), lines);
      continue;
    }
    const std::string text = decode_text(std::string(bytes.substr(0, length)), name);
    bytes.remove_prefix(length);
    for (std::string_view rest = text; !rest.empty();) add_list_line(take_line(rest), lines);
  }
  return lines;
}

std::string checksum_line(const Checksum& checksum, LineStyle style) {
  const std::string name = style.ends_with_zero ? checksum.file : escaped(checksum.file);
  const std::string digest = to_hex(checksum.digest);
  const std::string line = checksum.tag.empty()
                               ? fmt::format("{} {}{}", digest, style.binary ? '*' : ' ', name)
                               : fmt::format("{} ({}) = {}", checksum.tag, name, digest);
  return (name == checksum.file ? "" : "\\") + line + (style.ends_with_zero ? '\0' : '\n');
}

std::optional<Checksum> parse_checksum_line(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const bool has_escapes = line.starts_with('\\');
  if (has_escapes) line.remove_prefix(1);
  std::optional<Checksum> checksum = parse_plain(line);
  if (!checksum) checksum = parse_tagged(line);
  if (!checksum) return std::nullopt;

  const auto name = has_escapes ? unescaped(checksum->file) : checksum->file;
  if (!name || name->empty() || name->find('\0') != std::string::npos) return std::nullopt;
  checksum->file = *name;
  return checksum;
}

std::string checked_name(const std::string& file) {
  return file.find('\n') == std::string::npos ? file : "\\" + escaped(file);
}

}  // namespace roundfold
