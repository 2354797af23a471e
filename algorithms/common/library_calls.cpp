#include "algorithms/common/library_calls.hpp"

#include <stdexcept>

#include "roundfold/serpent.hpp"

namespace roundfold {
namespace {

template <typename Cipher>
Cipher keyed(Tier tier, auto... key) {
  Cipher cipher;
  require_ok(cipher.use_tier(tier));
  require_ok(cipher.set_key(key...));
  return cipher;
}

template <typename Cipher>
CipherCall in_mode(const Cipher& cipher, const CipherChoice& choice) {
  if (choice.mode == "ctr") {
    return [=](auto iv, auto input, auto output, auto offset) {
      require_ok(cipher.crypt_ctr(iv, input, output, offset));
    };
  }
  if (choice.mode == "cbc") {
    const auto run = choice.decrypt ? &Cipher::decrypt_cbc : &Cipher::encrypt_cbc;
    return [=](auto iv, auto input, auto output, auto /*offset*/) {
      require_ok((cipher.*run)(iv, input, output));
    };
  }
  if (choice.mode != "ecb") throw std::runtime_error("the cipher lacks " + choice.mode);
  const auto run = choice.decrypt ? &Cipher::decrypt_ecb : &Cipher::encrypt_ecb;
  return [=](auto /*iv*/, auto input, auto output, auto /*offset*/) {
    require_ok((cipher.*run)(input, output));
  };
}

}  // namespace

CipherCall library_threefish(const CipherChoice& choice, Tier tier) {
  auto cipher = keyed<Threefish>(tier, ConstBytes(choice.key), choice.revision);
  require_ok(cipher.set_tweak(choice.tweak));
  return in_mode(cipher, choice);
}

CipherCall library_serpent(const CipherChoice& choice, Tier tier) {
  const ConstBytes key = choice.key;
  if (choice.mode != "xts") return in_mode(keyed<Serpent>(tier, key), choice);
  const auto run = choice.decrypt ? &SerpentXts::decrypt : &SerpentXts::encrypt;
  return [run, cipher = keyed<SerpentXts>(tier, key)](auto... arguments) {
    require_ok((cipher.*run)(arguments...));
  };
}

CipherCall library_cipher(const CipherChoice& choice, Tier tier) {
  if (choice.cipher == "threefish") return library_threefish(choice, tier);
  if (choice.cipher == "serpent") return library_serpent(choice, tier);
  throw std::runtime_error("the library has no block cipher " + choice.cipher);
}

void require_ok(Status status) {
  if (status != Status::ok) throw std::runtime_error(std::string(status_text(status)));
}

ThreefishRevision threefish_revision_named(const std::string& name) {
  return name == "1.1" ? ThreefishRevision::v1_1 : ThreefishRevision::v1_3;
}

}  // namespace roundfold
