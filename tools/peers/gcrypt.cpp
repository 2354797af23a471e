#include <gcrypt.h>

#include <map>
#include <memory>
#include <stdexcept>

#include "tools/peers/peers.hpp"

namespace roundfold::peers {
namespace {

std::string version() { return gcry_check_version(nullptr); }

void require(gcry_error_t error) {
  if (error != 0) throw std::runtime_error(gcry_strerror(error));
}

std::shared_ptr<gcry_cipher_handle> open_serpent(int mode) {
  // Asking for the version is also what starts the library.
  version();
  gcry_cipher_hd_t handle = nullptr;
  require(gcry_cipher_open(&handle, GCRY_CIPHER_SERPENT256, mode, 0));
  return {handle, gcry_cipher_close};
}

Crypt cipher(const CipherChoice& choice) {
  const std::size_t key_bytes = choice.key.size() / (choice.mode == "xts" ? 2 : 1);
  if (choice.cipher != "serpent" || key_bytes < 16 || key_bytes % 8 != 0) return {};
  const std::map<std::string, int> modes{{"ecb", GCRY_CIPHER_MODE_ECB},
                                         {"cbc", GCRY_CIPHER_MODE_CBC},
                                         {"ctr", GCRY_CIPHER_MODE_CTR},
                                         {"xts", GCRY_CIPHER_MODE_XTS}};
  const int mode = modes.at(choice.mode);
  const auto handle = open_serpent(mode);
  require(gcry_cipher_setkey(handle.get(), choice.key.data(), choice.key.size()));
  const auto start = mode == GCRY_CIPHER_MODE_CTR ? gcry_cipher_setctr : gcry_cipher_setiv;
  const auto run = choice.decrypt ? gcry_cipher_decrypt : gcry_cipher_encrypt;
  return [=](ConstBytes iv, MutableBytes data) {
    if (mode != GCRY_CIPHER_MODE_ECB) require(start(handle.get(), iv.data(), iv.size()));
    require(run(handle.get(), data.data(), data.size(), nullptr, 0));
  };
}

std::function<void(ConstBytes)> serpent_keying() {
  return [handle = open_serpent(GCRY_CIPHER_MODE_ECB)](ConstBytes key) {
    require(gcry_cipher_setkey(handle.get(), key.data(), key.size()));
  };
}

}  // namespace

const Peer gcrypt{"libgcrypt", version, cipher, serpent_keying};

}  // namespace roundfold::peers
