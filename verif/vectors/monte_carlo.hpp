// The chains of NIST's Monte Carlo tests, for the AES and SHA-3 competitions.
#pragma once

#include "verif/vectors/known_answer.hpp"

namespace roundfold {

inline constexpr std::size_t aes_monte_carlo_steps = 10'000;
inline constexpr std::size_t sha3_monte_carlo_steps = 1'000;

// These two return the output of the trial's last step.
Bytes run_ecb_chain(const modes::BlockCipher& cipher, const Trial& trial);
Bytes run_cbc_chain(const modes::BlockCipher& cipher, Bytes iv, const Trial& trial);

// Each step shifts its digest into the front of the message. Returns the last digest.
Bytes run_hash_chain(const Implementation& implementation, HashInput& input, std::size_t steps);

}  // namespace roundfold
