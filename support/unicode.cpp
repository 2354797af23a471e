#include "support/unicode.hpp"

#include <utf8proc.h>

#include <array>

namespace roundfold {

std::optional<char32_t> take_utf8(std::string_view& text) {
  utf8proc_int32_t character = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &character);
  if (length <= 0) return std::nullopt;
  text.remove_prefix(length);
  return static_cast<char32_t>(character);
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_utf8(text)) return false;
  }
  return true;
}

std::string utf8_of(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) {
    std::array<utf8proc_uint8_t, most_utf8_bytes> bytes{};
    const auto count = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
    text.append(bytes.begin(), bytes.begin() + count);
  }
  return text;
}

CharacterKind kind_of(char32_t character) {
  const std::string_view category =
      utf8proc_category_string(static_cast<utf8proc_int32_t>(character));
  if (category.starts_with('N')) return CharacterKind::digit;
  const bool may_be_letter = category == "Cn" || category == "Co";
  const bool is_letter = category.starts_with('L') || category.starts_with('M') || may_be_letter;
  return is_letter ? CharacterKind::letter : CharacterKind::other;
}

}  // namespace roundfold
