#include "app/report/letters.hpp"

namespace roundfold {
namespace {

constexpr char32_t replacement = 0xFFFD;

char32_t take_letter(std::string_view& text) {
  const std::optional<char32_t> letter = take_utf8(text);
  if (!letter) text.remove_prefix(1);
  const bool is_reserved = letter && (*letter & 0xFFFE) == 0xFFFE;
  return is_reserved ? replacement : letter.value_or(replacement);
}

}  // namespace

std::u32string letters_of(std::string_view text) {
  std::u32string letters;
  while (!text.empty()) {
    const char32_t letter = take_letter(text);
    const bool is_control = letter < ' ' || (letter >= 0x7F && letter < 0xA0);
    letters += is_control ? U' ' : letter;
  }
  return letters;
}

std::string printable(std::string_view text) { return utf8_of(letters_of(text)); }

std::string shortened(std::string_view text, std::size_t most_letters) {
  const std::u32string letters = letters_of(text);
  return utf8_of(letters.size() <= most_letters ? letters
                                                : letters.substr(0, most_letters - 1) + U'…');
}

}  // namespace roundfold
