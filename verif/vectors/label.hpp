// What other people's files call an algorithm.
#pragma once

#include "support/text.hpp"

namespace roundfold {

// The parts of a name such as "AES-128/CBC/PKCS7", "CTR-BE(SM4,4)", "BLAKE2b(256)" or
// "ACVP-AES-ECB". Those that it lacks are empty.
struct Label {
  std::string text{};  // the whole, for messages
  std::string name{};
  Strings arguments{};  // in the brackets after the name
  std::string mode{};   // this and the next are in lower case
  std::string padding{};
  std::string counter_bytes{};
};

Label parse_label(std::string_view text);

// The same for all the ways of writing one name, such as SHA256, SHA-256 and SHA2-256.
std::string usual_spelling(std::string_view name);

// The numbers in a name that are sizes, and so not the 3 of SHA3-256.
std::vector<std::uint64_t> sizes_in(std::string_view name);

// Either may leave out sizes, and `algorithm` may have more words, as "tiny-aes-128" has.
bool names_algorithm(const Label& label, std::string_view algorithm);

}  // namespace roundfold
