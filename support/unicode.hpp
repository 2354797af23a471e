// UTF-8, and the kinds of characters. No locale has a say in either.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace roundfold {

inline constexpr std::size_t most_utf8_bytes = 4;

// Removes the first character from `text`, unless it does not start with one in UTF-8.
std::optional<char32_t> take_utf8(std::string_view& text);
bool is_utf8(std::string_view text);
std::string utf8_of(std::u32string_view characters);

enum class CharacterKind { letter, digit, other };

// In any script. Accents count as letters, and so do private and unassigned characters.
CharacterKind kind_of(char32_t character);

}  // namespace roundfold
