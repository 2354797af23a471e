// Reads a block cipher's vector file, in whichever layout its content shows.
#pragma once

#include "verif/vectors/cipher_record.hpp"

namespace roundfold {

// The AES submissions' layout, NESSIE's, or NAME = VALUE records. Throws InputError.
KnownAnswers read_cipher_file(const VectorText& text, const CipherFormat& format,
                              const ReadOptions& options);

// A record of KEY, PLAINTEXT, CIPHERTEXT and perhaps IV or TWEAK. Throws InputError.
KnownAnswer plain_cipher_answer(const Record& record, const VectorText& text,
                                const CipherFormat& format, const ReadOptions& options);

}  // namespace roundfold
