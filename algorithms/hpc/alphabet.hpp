// Keeps `encrypt --alphabet` from passing on in clear what its user meant to hide.
#pragma once

#include <string>

#include "support/streams.hpp"
#include "support/unicode.hpp"

namespace roundfold {

// Throws InputError for a lone character, or for a shorthand such as 0-9, which is only three.
void require_written_out(const std::string& alphabet);

// Checks what --keep-others lets through. An alphabet with any letter is meant for all letters, and
// one with any digit for all digits. One with neither may leave neither in clear.
class KeptCharacters {
 public:
  explicit KeptCharacters(std::string alphabet);

  // Takes each chunk of the plaintext in turn. Throws InputError.
  void check(const Chunk& chunk);

 private:
  [[nodiscard]] bool must_hide(CharacterKind kind) const;
  void check_first(std::string_view& text, std::uint64_t offset) const;

  std::string alphabet_;
  bool has_letter_ = false;
  bool has_digit_ = false;
  std::string unchecked_;  // the end of the last chunk, which may be part of a character
};

}  // namespace roundfold
