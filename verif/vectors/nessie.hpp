// The NESSIE project's layout for block ciphers.
#pragma once

#include "verif/vectors/cipher_record.hpp"

namespace roundfold {

bool is_nessie(const VectorText& text);

// Throws InputError.
KnownAnswers read_nessie(const VectorText& text, const CipherFormat& format,
                         const ReadOptions& options);

}  // namespace roundfold
