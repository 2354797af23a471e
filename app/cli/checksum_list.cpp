#include "app/cli/checksum_list.hpp"

#include <fmt/format.h>

#include <algorithm>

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

}  // namespace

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
