// A record of a vector file, in the form that every engine is checked against.
#pragma once

#include <string>

#include "support/text.hpp"

namespace roundfold {

// What the user has said about a file, for layouts that do not tell.
struct ReadOptions {
  std::string algorithm{};
};

struct KnownAnswer {
  std::string place;
  std::string algorithm;
  Bytes key;
  Bytes tweak;
  Bytes plaintext;  // one block or several, each enciphered alone
  Bytes ciphertext;
  bool check_encryption = true;
  bool check_decryption = true;
};

}  // namespace roundfold
