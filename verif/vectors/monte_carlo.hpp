// The chains of NIST's Monte Carlo tests, for its competitions and its validations.
#pragma once

#include "verif/vectors/known_answer.hpp"

namespace roundfold {

inline constexpr std::size_t aes_monte_carlo_steps = 10'000;
inline constexpr std::size_t sha3_monte_carlo_steps = 1'000;

// These two return the output of the trial's last step.
Bytes run_ecb_chain(const modes::BlockCipher& cipher, const Trial& trial);
Bytes run_cbc_chain(const modes::BlockCipher& cipher, Bytes iv, const Trial& trial);

// Returns the last digest. A chain that shifts its digests in leaves its next message in
// `question`.
Bytes run_hash_chain(const Implementation& implementation, HashQuestion& question);

}  // namespace roundfold
