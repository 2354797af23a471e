// The layout of the AES candidates' submissions: known answers, tables, intermediate values and
// Monte Carlo tests.
#pragma once

#include "verif/vectors/cipher_record.hpp"

namespace roundfold {

bool is_aes_submission(const VectorText& text);

// Throws InputError.
KnownAnswers read_aes_submission(const VectorText& text, const CipherFormat& format,
                                 const ReadOptions& options);

}  // namespace roundfold
