// Small string helpers for parsers and messages.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace roundfold {

using Bytes = std::vector<std::uint8_t>;
using Strings = std::vector<std::string>;

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
// Removes the first line from `text` and returns it, without its end.
std::string_view take_line(std::string_view& text);

std::string join(const Strings& items, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
bool contains(const Strings& items, std::string_view item);
template <typename Item>
void append(std::vector<Item>& items, const std::type_identity_t<std::vector<Item>>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

// "a, b or c"
std::string one_of(const Strings& items);

// "1 record", "2 records"
std::string counted(std::uint64_t count, std::string_view noun);

// A user's text in quotes, cut short and with control characters replaced, for a message.
std::string excerpt(std::string_view text);

// Throws an InputError that lists `valid`, unless `name` is one of them.
void require_known(std::string_view kind, std::string_view name, const Strings& valid);

// One word of a POSIX shell command.
std::string shell_quote(std::string_view word);

// Decimal digits alone, so that -1 is no huge number and 010 is ten. Throws InputError.
std::uint64_t parse_number(std::string_view digits, std::uint64_t least, std::uint64_t most);

std::string to_hex(std::span<const std::uint8_t> bytes);

// Takes either letter case, blanks between digits and a leading 0x. Throws InputError.
Bytes parse_hex(std::string_view text);

}  // namespace roundfold
