#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "support/error.hpp"

namespace roundfold {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view hex_digits = "0123456789abcdef";

char lower_letter(char letter) {
  return static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower_letter);
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string_view take_line(std::string_view& text) {
  const auto line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string join(const Strings& items, std::string_view separator) {
  return fmt::format("{}", fmt::join(items, separator));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

bool contains(const Strings& items, std::string_view item) {
  return std::ranges::find(items, item) != items.end();
}

std::string one_of(const Strings& items) {
  if (items.size() < 2) return join(items, "");
  return join({items.begin(), items.end() - 1}, ", ") + " or " + items.back();
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(
      shown, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, '?');
  return fmt::format("'{}{}'", shown, text.size() > longest ? "..." : "");
}

void require_known(std::string_view kind, std::string_view name, const Strings& valid) {
  if (contains(valid, name)) return;
  throw InputError(fmt::format("unknown {} {}; use {}", kind, excerpt(name), one_of(valid)));
}

std::string shell_quote(std::string_view word) {
  const auto plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-+=:,./").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  return "'" + replace_all(word, "'", R"('\'')") + "'";
}

std::uint64_t parse_number(std::string_view digits, std::uint64_t least, std::uint64_t most) {
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const bool is_whole = stop == std::to_address(digits.end());
  if (error == std::errc{} && is_whole && value >= least && value <= most) return value;
  throw InputError(
      fmt::format("expected a whole number from {} to {}, not {}", least, most, excerpt(digits)));
}

std::string to_hex(std::span<const std::uint8_t> bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

Bytes parse_hex(std::string_view text) {
  text = trim(text);
  if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
  Bytes bytes;
  std::size_t digits = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (blanks.find(text[i]) != std::string_view::npos) continue;
    const auto value = hex_digits.find(lower_letter(text[i]));
    if (value == std::string_view::npos) {
      throw InputError(fmt::format("not hex at {}; use 0-9 and a-f", excerpt(text.substr(i))));
    }
    if (digits++ % 2 == 0) bytes.push_back(0);
    bytes.back() = static_cast<std::uint8_t>(bytes.back() * 16U + value);
  }
  if (digits % 2 != 0) {
    throw InputError(fmt::format("an odd number of hex digits ({}); a byte takes two", digits));
  }
  return bytes;
}

}  // namespace roundfold
