// The library's Serpent and Threefish, behind one kind of call.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "roundfold/threefish.hpp"

namespace roundfold {

struct CipherChoice {
  std::string cipher;  // serpent or threefish, whose key gives its size
  std::string mode;    // ecb, cbc, ctr or, for Serpent, xts
  bool decrypt = false;
  std::vector<std::uint8_t> key{};
  std::vector<std::uint8_t> tweak = std::vector<std::uint8_t>(Threefish::tweak_bytes);
  ThreefishRevision revision = ThreefishRevision::v1_3;
};

// The part of a message that starts at byte `offset`. CBC updates `iv` for the next part.
using CipherCall = std::function<void(MutableBytes iv, ConstBytes input, MutableBytes output,
                                      std::uint64_t offset)>;

// These and their results throw as `require_ok` does.
using LibraryCipher = CipherCall (*)(const CipherChoice& choice, Tier tier);
CipherCall library_serpent(const CipherChoice& choice, Tier tier);
CipherCall library_threefish(const CipherChoice& choice, Tier tier);

// The one that `choice` names, for the race against other libraries and the tests.
CipherCall library_cipher(const CipherChoice& choice, Tier tier);

// Throws std::runtime_error for any other status.
void require_ok(Status status);

ThreefishRevision threefish_revision_named(const std::string& name);

}  // namespace roundfold
