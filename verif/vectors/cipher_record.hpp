// Makes a known answer of a block cipher's record, whichever layout it came in.
#pragma once

#include "verif/vectors/known_answer.hpp"
#include "verif/vectors/records.hpp"

namespace roundfold {

// What the readers need to know about a family of block ciphers.
struct CipherFormat {
  struct Size {
    std::string algorithm;
    std::size_t block_bytes;
  };

  std::function<std::optional<Size>(std::size_t key_bytes)> size_for_key;
  std::string key_lengths;      // in words, such as "32, 64 or 128"
  std::size_t tweak_bytes = 0;  // if it has no tweak, a record with one is for XTS
  ByteOrder aes_submission_order = ByteOrder::memory;
  Implementation reference;
};

// A Trial, by the names of its fields.
struct TrialFields {
  bool decrypt;
  std::string input;
  std::string expected;
  std::size_t steps = 1;
};

// The record has KEY, and IV or TWEAK if its mode needs one. Throws InputError.
KnownAnswer cipher_answer(const Record& record, const CipherFormat& format, const std::string& mode,
                          ByteOrder byte_order, const std::vector<TrialFields>& trials);

}  // namespace roundfold
