#include "verif/vectors/monte_carlo.hpp"

#include <utility>

namespace roundfold {

Bytes run_ecb_chain(const modes::BlockCipher& cipher, const Trial& trial) {
  const modes::BlockFunction& transform = trial.decrypt ? cipher.decrypt : cipher.encrypt;
  Bytes block = trial.input;
  for (std::size_t step = 0; step < trial.steps; ++step) transform(block);
  return block;
}

Bytes run_cbc_chain(const modes::BlockCipher& cipher, Bytes iv, const Trial& trial) {
  Bytes input = trial.input;
  for (std::size_t step = 0; step < trial.steps; ++step) {
    if (trial.decrypt) {
      iv = std::exchange(input, modes::cbc_decrypt(cipher, iv, input));
    } else {
      input = std::exchange(iv, modes::cbc_encrypt(cipher, iv, input));
    }
  }
  return trial.decrypt ? input : iv;
}

Bytes run_hash_chain(const Implementation& implementation, HashInput& input, std::size_t steps) {
  const std::size_t size = input.data.size();
  Bytes digest;
  for (std::size_t step = 0; step < steps; ++step) {
    digest = implementation.hash(input);
    input.data.insert(input.data.begin(), digest.begin(), digest.end());
    input.data.resize(size);
  }
  return digest;
}

}  // namespace roundfold
