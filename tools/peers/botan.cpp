#include <botan/block_cipher.h>
#include <botan/cipher_mode.h>
#include <botan/hash.h>
#include <botan/stream_cipher.h>
#include <botan/version.h>

#include <algorithm>
#include <memory>

#include "tools/peers/peers.hpp"

namespace roundfold::peers {
namespace {

Crypt in_ecb(const std::string& name, const CipherChoice& choice) {
  const std::shared_ptr cipher = Botan::BlockCipher::create_or_throw(name);
  cipher->set_key(choice.key);
  if (auto* tweakable = dynamic_cast<Botan::Tweakable_Block_Cipher*>(cipher.get())) {
    tweakable->set_tweak(choice.tweak.data(), choice.tweak.size());
  }
  const auto run = choice.decrypt ? &Botan::BlockCipher::decrypt_n : &Botan::BlockCipher::encrypt_n;
  return [=](ConstBytes /*iv*/, MutableBytes data) {
    (*cipher.*run)(data.data(), data.data(), data.size() / cipher->block_size());
  };
}

Crypt in_ctr(const std::string& name, const CipherChoice& choice) {
  const std::shared_ptr cipher = Botan::StreamCipher::create_or_throw("CTR-BE(" + name + ")");
  cipher->set_key(choice.key);
  return [=](ConstBytes iv, MutableBytes data) {
    cipher->set_iv(iv.data(), iv.size());
    cipher->cipher1(data.data(), data.size());
  };
}

Crypt in_mode(const std::string& name, const CipherChoice& choice) {
  const std::shared_ptr cipher = Botan::Cipher_Mode::create_or_throw(
      name, choice.decrypt ? Botan::DECRYPTION : Botan::ENCRYPTION);
  cipher->set_key(choice.key);
  return [=, steals = choice.mode == "xts"](ConstBytes iv, MutableBytes data) {
    cipher->start(iv.data(), iv.size());
    if (!steals || data.size() % 16 == 0) {
      cipher->process(data.data(), data.size());
      return;
    }
    Botan::secure_vector<std::uint8_t> copy(data.begin(), data.end());
    cipher->finish(copy);
    std::ranges::copy(copy, data.begin());
  };
}

Crypt cipher(const CipherChoice& choice) {
  const std::size_t key_bytes = choice.key.size() / (choice.mode == "xts" ? 2 : 1);
  const bool is_serpent = choice.cipher == "serpent" && key_bytes >= 16 && key_bytes % 8 == 0;
  const bool takes_tweak = choice.mode == "ecb" || choice.tweak == Bytes(16);
  const bool is_threefish = choice.cipher == "threefish" && key_bytes == 64 && takes_tweak;
  if (!is_serpent && !is_threefish) return {};
  const std::string name = is_serpent ? "Serpent" : "Threefish-512";
  if (choice.mode == "ecb") return in_ecb(name, choice);
  if (choice.mode == "ctr") return in_ctr(name, choice);
  return in_mode(name + (choice.mode == "xts" ? "/XTS" : "/CBC/NoPadding"), choice);
}

std::function<void(ConstBytes)> serpent_keying() {
  const std::shared_ptr serpent = Botan::BlockCipher::create_or_throw("Serpent");
  return [=](ConstBytes key) { serpent->set_key(key.data(), key.size()); };
}

}  // namespace

const Peer botan{"Botan", Botan::short_version_string, cipher, serpent_keying};

Hash botan_skein(std::size_t digest_bits, const std::string& personalization) {
  const std::string rest = personalization.empty() ? ")" : "," + personalization + ")";
  const std::shared_ptr hash =
      Botan::HashFunction::create_or_throw("Skein-512(" + std::to_string(digest_bits) + rest);
  return [=](ConstBytes message, MutableBytes digest) {
    hash->update(message.data(), message.size());
    hash->final(digest.data());
  };
}

}  // namespace roundfold::peers
