// Makes known answers of a block cipher's vector file, in whichever layout its content shows.
#pragma once

#include "verif/vectors/entry.hpp"

namespace roundfold {

// What the readers need to know about a family of block ciphers.
struct CipherFormat {
  struct Size {
    std::string algorithm;
    std::size_t block_bytes;
  };

  std::string family;
  std::function<std::optional<Size>(std::size_t key_bytes)> size_for_key;
  std::string key_lengths;        // in words, such as "32, 64 or 128"
  bool skips_other_keys = false;  // or else such a key is damaged
  std::size_t tweak_bytes = 0;    // if it has no tweak, a record with one is for XTS
  ByteOrder aes_submission_order = ByteOrder::memory;
  Implementation reference;
};

// Both throw InputError.
KnownAnswers read_cipher_file(const VectorText& text, const CipherFormat& format,
                              const ReadOptions& options);
KnownAnswer cipher_answer(const Entry& entry, const VectorText& text, const CipherFormat& format,
                          const ReadOptions& options);

}  // namespace roundfold
