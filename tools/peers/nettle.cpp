#include <nettle/cbc.h>
#include <nettle/ctr.h>
#include <nettle/nettle-meta.h>
#include <nettle/serpent.h>
#include <nettle/version.h>
#include <nettle/xts.h>

#include <memory>

#include "tools/peers/peers.hpp"

namespace roundfold::peers {
namespace {

constexpr std::size_t block_bytes = 16;

// Words, so that it is aligned for any of the ciphers.
using Context = std::vector<std::uint64_t>;

std::string version() {
  return std::to_string(nettle_version_major()) + "." + std::to_string(nettle_version_minor());
}

Context keyed(const nettle_cipher& cipher, ConstBytes key, bool decrypt) {
  Context context(cipher.context_size / 8 + 1);
  if (&cipher == &nettle_serpent256) {
    serpent_set_key(reinterpret_cast<serpent_ctx*>(context.data()), key.size(), key.data());
  } else {
    (decrypt ? cipher.set_decrypt_key : cipher.set_encrypt_key)(context.data(), key.data());
  }
  return context;
}

Crypt in_xts(const nettle_cipher& cipher, const CipherChoice& choice) {
  const std::size_t half = choice.key.size() / 2;
  const Context data_key = keyed(cipher, std::span(choice.key).first(half), choice.decrypt);
  const Context tweak_key = keyed(cipher, std::span(choice.key).last(half), false);
  return [=, decrypt = choice.decrypt](ConstBytes tweak, MutableBytes data) {
    if (decrypt) {
      xts_decrypt_message(data_key.data(), tweak_key.data(), cipher.decrypt, cipher.encrypt,
                          tweak.data(), data.size(), data.data(), data.data());
    } else {
      xts_encrypt_message(data_key.data(), tweak_key.data(), cipher.encrypt, tweak.data(),
                          data.size(), data.data(), data.data());
    }
  };
}

Crypt cipher(const CipherChoice& choice) {
  if (choice.cipher == "threefish") return {};
  const nettle_cipher& other = choice.cipher == "aes" ? nettle_aes256 : nettle_camellia256;
  const nettle_cipher& cipher = choice.cipher == "serpent" ? nettle_serpent256 : other;
  if (choice.mode == "xts") return in_xts(cipher, choice);

  const bool inverse = choice.decrypt && choice.mode != "ctr";
  const Context key = keyed(cipher, choice.key, inverse);
  nettle_cipher_func* blocks = inverse ? cipher.decrypt : cipher.encrypt;
  if (choice.mode == "ecb") {
    return [=](ConstBytes /*iv*/, MutableBytes data) {
      blocks(key.data(), data.size(), data.data(), data.data());
    };
  }
  const auto chained = inverse ? cbc_decrypt : cbc_encrypt;
  const auto mode = choice.mode == "ctr" ? ctr_crypt : chained;
  return [=, chain = Bytes()](ConstBytes iv, MutableBytes data) mutable {
    chain.assign(iv.begin(), iv.end());
    mode(key.data(), blocks, block_bytes, chain.data(), data.size(), data.data(), data.data());
  };
}

std::function<void(ConstBytes)> serpent_keying() {
  return [context = std::make_shared<serpent_ctx>()](ConstBytes key) {
    serpent_set_key(context.get(), key.size(), key.data());
  };
}

}  // namespace

const Peer nettle{"Nettle", version, cipher, serpent_keying};

}  // namespace roundfold::peers
