// Users' names as letters that can be counted, cut and shown.
#pragma once

#include <string>
#include <string_view>

#include "support/unicode.hpp"

namespace roundfold {

// Decodes UTF-8. A control character becomes a space, and what is no character U+FFFD.
std::u32string letters_of(std::string_view text);

// On one line, and with nothing that a terminal would obey.
std::string printable(std::string_view text);

// Printable, and ending in an ellipsis if it had more letters.
std::string shortened(std::string_view text, std::size_t most_letters);

}  // namespace roundfold
