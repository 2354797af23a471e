#include "algorithms/hpc/alphabet.hpp"

#include <fmt/format.h>

#include <regex>

#include "support/error.hpp"
#include "support/text.hpp"

namespace roundfold {
namespace {

// The letters or digits from `first` to `last`, if both are of one kind.
std::string characters_from(char first, char last) {
  const CharacterKind kind = kind_of(first);
  std::string characters;
  for (char character = first; character <= last && kind == kind_of(last); ++character) {
    if (kind_of(character) == kind) characters += character;
  }
  return characters;
}

}  // namespace

void require_written_out(const std::string& alphabet) {
  if (alphabet.find_first_not_of(alphabet.front()) == std::string::npos) {
    throw InputError("one character can only become itself; give two or more");
  }
  const std::regex range(R"(([[:alnum:]]) ?(?:-|\.{2,3}|:| to ) ?(?=([[:alnum:]])))");
  for (std::sregex_iterator found(alphabet.begin(), alphabet.end(), range), end; found != end;
       ++found) {
    const std::string meant = characters_from(*(*found)[1].first, *(*found)[2].first);
    if (meant.find_first_not_of(alphabet) == std::string::npos) continue;
    throw InputError(
        fmt::format("{} looks like a range, but each character stands for itself; write out {}, or "
                    "put the punctuation first if it is a member",
                    excerpt(found->str() + found->str(2)), meant));
  }
  const std::regex class_name(R"(\[:[a-z]+:\]|^\[?(\\[dws])+\]?[+*]?$|)"
                              "^(digits?|numbers|numeric|decimal|hex|letters|alpha|alnum|ascii)$");
  if (std::regex_search(lower(alphabet), class_name)) {
    throw InputError(excerpt(alphabet) +
                     " looks like the name of a class, but each character stands for itself; "
                     "write out its members, as in 0123456789");
  }
}

KeptCharacters::KeptCharacters(std::string alphabet) : alphabet_(std::move(alphabet)) {
  for (const char character : alphabet_) {
    has_letter_ |= kind_of(character) == CharacterKind::letter;
    has_digit_ |= kind_of(character) == CharacterKind::digit;
  }
}

bool KeptCharacters::must_hide(CharacterKind kind) const {
  if (kind == CharacterKind::letter) return has_letter_ || !has_digit_;
  return kind == CharacterKind::digit && (has_digit_ || !has_letter_);
}

// Removes the character that it checks.
void KeptCharacters::check_first(std::string_view& text, std::uint64_t offset) const {
  const std::string_view before = text;
  const char32_t character = take_utf8(text).value_or(0);
  if (character == 0) {
    throw InputError(
        fmt::format("the byte at offset {}, 0x{:02x}, is not UTF-8 text, so it may be part of a "
                    "letter or digit that would stay in clear; save the input as UTF-8",
                    offset, static_cast<std::uint8_t>(before.front())));
  }
  const CharacterKind kind = kind_of(character);
  if (!must_hide(kind) || alphabet_.find(before.front()) != std::string::npos) return;
  throw InputError(fmt::format(
      "the {} '{}' (U+{:04X}) at offset {} is not in the alphabet, and would stay in clear; {}",
      kind == CharacterKind::digit ? "digit" : "letter",
      before.substr(0, before.size() - text.size()), std::uint32_t{character}, offset,
      character < 128 ? "add it" : "an alphabet is ASCII, so use --whole-file instead"));
}

void KeptCharacters::check(const Chunk& chunk) {
  const std::uint64_t end = chunk.offset + chunk.data.size();
  unchecked_.append(chunk.data.begin(), chunk.data.end());
  std::string_view rest = unchecked_;
  while (rest.size() >= (chunk.is_last ? 1 : most_utf8_bytes)) check_first(rest, end - rest.size());

  // The first chunk decides, since it is written before the others are seen.
  if (chunk.offset == 0 && !trim(unchecked_).empty() &&
      unchecked_.find_first_of(alphabet_) == std::string::npos) {
    throw InputError(fmt::format("none of its {}{} is in the alphabet, so nothing would be hidden",
                                 chunk.is_last ? "" : "first ", counted(end, "byte")));
  }
  unchecked_ = std::string(rest);
}

}  // namespace roundfold
