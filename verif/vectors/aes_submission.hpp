// The layout of the AES candidates' submissions: known answers, tables, intermediate values and
// Monte Carlo tests.
#pragma once

#include "verif/vectors/entry.hpp"

namespace roundfold {

bool is_aes_submission(const VectorText& text);

// The fields are KEY, PT, CT and perhaps KEYSIZE, BLOCKSIZE, I and IV. Throws InputError.
Entries parse_aes_submission(const VectorText& text, const ReadOptions& options);

}  // namespace roundfold
