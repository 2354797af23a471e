#include <cryptopp/algparam.h>
#include <cryptopp/argnames.h>
#include <cryptopp/modes.h>
#include <cryptopp/serpent.h>
#include <cryptopp/threefish.h>

#include <memory>

#include "tools/peers/peers.hpp"

namespace roundfold::peers {
namespace {

std::string version() {
  const int number = CryptoPP::LibraryVersion();
  return std::to_string(number / 100) + "." + std::to_string(number / 10 % 10);
}

template <typename Mode>
Crypt keyed(const CipherChoice& choice, std::size_t block_bytes) {
  using CryptoPP::ConstByteArrayParameter;
  const auto mode = std::make_shared<Mode>();
  const Bytes zeros(block_bytes);
  mode->SetKey(
      choice.key.data(), choice.key.size(),
      CryptoPP::MakeParameters(CryptoPP::Name::Tweak(), ConstByteArrayParameter(choice.tweak),
                               false)(CryptoPP::Name::IV(), ConstByteArrayParameter(zeros), false));
  return [=](ConstBytes iv, MutableBytes data) {
    if (mode->IsResynchronizable()) mode->Resynchronize(iv.data());
    if (!data.empty()) mode->ProcessData(data.data(), data.data(), data.size());
  };
}

template <template <typename> typename Mode, typename Cipher>
Crypt directed(const CipherChoice& choice) {
  return choice.decrypt ? keyed<typename Mode<Cipher>::Decryption>(choice, Cipher::BLOCKSIZE)
                        : keyed<typename Mode<Cipher>::Encryption>(choice, Cipher::BLOCKSIZE);
}

template <typename Cipher>
Crypt in_mode(const CipherChoice& choice) {
  if (choice.mode == "ecb") return directed<CryptoPP::ECB_Mode, Cipher>(choice);
  if (choice.mode == "cbc") return directed<CryptoPP::CBC_Mode, Cipher>(choice);
  return choice.mode == "ctr" ? directed<CryptoPP::CTR_Mode, Cipher>(choice) : Crypt{};
}

Crypt cipher(const CipherChoice& choice) {
  const std::size_t key_bytes = choice.key.size();
  if (choice.cipher == "serpent" && key_bytes >= 16 && key_bytes % 8 == 0) {
    return in_mode<CryptoPP::Serpent>(choice);
  }
  if (choice.cipher != "threefish") return {};
  if (key_bytes == 32) return in_mode<CryptoPP::Threefish256>(choice);
  return key_bytes == 64 ? in_mode<CryptoPP::Threefish512>(choice)
                         : in_mode<CryptoPP::Threefish1024>(choice);
}

std::function<void(ConstBytes)> serpent_keying() {
  return [serpent = std::make_shared<CryptoPP::Serpent::Encryption>()](ConstBytes key) {
    serpent->SetKey(key.data(), key.size());
  };
}

}  // namespace

const Peer cryptopp{"Crypto++", version, cipher, serpent_keying};

}  // namespace roundfold::peers
