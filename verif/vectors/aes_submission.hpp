// The layout of the AES candidates' submissions: known answers, tables, intermediate values and
// Monte Carlo tests.
#pragma once

#include "verif/vectors/cipher_record.hpp"

namespace roundfold {

bool is_aes_submission(const VectorText& text);

// Its fields are KEY, PT, CT and perhaps KEYSIZE, BLOCKSIZE, I and IV.
struct AesRecord {
  Record record;
  std::vector<TrialFields> trials;
};

// Both throw InputError.
std::vector<AesRecord> parse_aes_submission(const VectorText& text, const ReadOptions& options);
KnownAnswers read_aes_submission(const VectorText& text, const CipherFormat& format,
                                 const ReadOptions& options);

}  // namespace roundfold
