// libgcrypt's Serpent-CTR, whose time a byte lets figures from different processors be compared.
#include <botan/stream_cipher.h>
#include <gcrypt.h>

#include <memory>

#include "sw/benchmarks/contender.hpp"

namespace roundfold::peers {

std::string yardstick_version() { return gcry_check_version(nullptr); }

Contender yardstick() {
  const Bytes key = counting_bytes(32);
  const Bytes message = counting_bytes(message_bytes);
  const auto output = std::make_shared<Bytes>(message_bytes);

  // Asking for the version is also what starts the library.
  gcry_cipher_hd_t handle = nullptr;
  const bool keyed =
      !yardstick_version().empty() &&
      gcry_cipher_open(&handle, GCRY_CIPHER_SERPENT256, GCRY_CIPHER_MODE_CTR, 0) == 0 &&
      gcry_cipher_setkey(handle, key.data(), key.size()) == 0;
  const std::shared_ptr<gcry_cipher_handle> cipher(handle, gcry_cipher_close);

  const auto run = [=] {
    gcry_cipher_encrypt(cipher.get(), output->data(), output->size(), message.data(),
                        message.size());
  };
  const auto agrees_with_botan = [=] {
    if (!keyed) return false;
    const auto peer = Botan::StreamCipher::create_or_throw("CTR-BE(Serpent)");
    peer->set_key(key);
    Bytes expected = message;
    peer->encrypt(expected);
    run();
    return *output == expected;
  };
  return {yardstick_name, message_bytes, run, agrees_with_botan};
}

}  // namespace roundfold::peers
