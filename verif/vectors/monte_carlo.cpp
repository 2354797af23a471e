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
  const bool is_late = !trial.decrypt || trial.feeds_back_late;
  Bytes input = trial.input;
  Bytes output = iv;
  for (std::size_t step = 0; step < trial.steps; ++step) {
    const Bytes before = std::exchange(
        output, (trial.decrypt ? modes::cbc_decrypt : modes::cbc_encrypt)(cipher, iv, input));
    iv = trial.decrypt ? input : output;
    input = is_late ? before : output;
  }
  return output;
}

Bytes run_hash_chain(const Implementation& implementation, HashQuestion& question) {
  HashInput& input = question.input;
  const HashChain& chain = question.chain;
  const std::size_t size = input.data.size();
  std::vector<Bytes> recent(chain.digests, input.data);
  Bytes digest;
  for (std::size_t step = 0; step < question.steps; ++step) {
    if (!recent.empty()) {
      input.data.clear();
      for (const Bytes& part : recent) append(input.data, part);
      if (chain.message_bytes != 0) input.data.resize(chain.message_bytes);
      input.bits = 8 * input.data.size();
    }
    digest = implementation.hash(input);
    if (recent.empty()) {
      input.data.insert(input.data.begin(), digest.begin(), digest.end());
      input.data.resize(size);
    } else {
      recent.erase(recent.begin());
      recent.push_back(digest);
    }
  }
  return digest;
}

}  // namespace roundfold
