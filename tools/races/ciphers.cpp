// Serpent and Threefish in their modes, with AES and Camellia for scale. All work in place, and
// set their IV for each message.
#include <memory>

#include "roundfold/serpent.hpp"
#include "tools/races/races.hpp"

namespace roundfold::peers {
namespace {

Bytes iv_for(const CipherChoice& choice) {
  return counting_bytes(choice.cipher == "threefish" ? choice.key.size() : 16);
}

Bytes result_of(const Crypt& crypt, const CipherChoice& choice, Bytes data) {
  crypt(iv_for(choice), data);
  return data;
}

// Ours must agree with the rival, and a peer with ours. What only Nettle has must decrypt again.
bool is_right(const Crypt& crypt, CipherChoice choice, const Crypt& judge) {
  const Bytes message = counting_bytes(message_bytes);
  const Bytes result = result_of(crypt, choice, message);
  if (judge) return result == result_of(judge, choice, message);
  choice.decrypt = true;
  return result != message && result_of(nettle.cipher(choice), choice, result) == message;
}

Race cipher_race(Race race, const CipherChoice& choice) {
  const auto add = [&](std::string_view runner, const Crypt& crypt, const Crypt& judge, Tier tier) {
    const auto data = std::make_shared<Bytes>(counting_bytes(message_bytes));
    race.add(runner, {.bytes = message_bytes,
                      .run = [=, iv = iv_for(choice)] { crypt(iv, *data); },
                      .is_right = [=] { return is_right(crypt, choice, judge); },
                      .tier = tier});
  };
  const Crypt ours = our_cipher(choice, Tier::portable);
  for (const Tier tier : all_tiers) {
    if (!ours) break;
    add(tier_name(tier), tier_supported(tier) ? our_cipher(choice, tier) : Crypt{},
        race.rival->cipher(choice), tier);
  }
  for (const Peer* peer : all_peers) {
    if (const Crypt crypt = peer->cipher(choice)) add(peer->name, crypt, ours, Tier::portable);
  }
  return race;
}

// Every tier has the same key schedule. A peer's is checked by the races that use it.
Race key_setup_race() {
  Race race{"serpent/key-setup", "Serpent key setup", &gcrypt};
  race.is_timed_by_the_call = true;
  const CipherChoice choice{"serpent", "ecb", false, counting_bytes(32)};
  for (const Tier tier : all_tiers) {
    const auto cipher = std::make_shared<Serpent>();
    const auto set_key = [=] { require_ok(cipher->set_key(choice.key)); };
    const auto encrypt = [=](ConstBytes /*iv*/, MutableBytes data) {
      require_ok(cipher->use_tier(tier));
      set_key();
      require_ok(cipher->encrypt_ecb(data, data));
    };
    race.add(tier_name(tier),
             {.bytes = 1,
              .run = set_key,
              .is_right = [=] { return is_right(encrypt, choice, gcrypt.cipher(choice)); },
              .tier = tier});
  }
  for (const Peer* peer : all_peers) {
    const auto agrees = [=] {
      return is_right(peer->cipher(choice), choice, our_cipher(choice, Tier::portable));
    };
    race.add(peer->name, {.bytes = 1,
                          .run = [=, set_key = peer->serpent_keying()] { set_key(choice.key); },
                          .is_right = agrees});
  }
  return race;
}

}  // namespace

Races cipher_races() {
  const auto choice = [](const char* cipher, const char* mode, std::size_t key_bytes = 32) {
    return CipherChoice{cipher, mode, false, counting_bytes(key_bytes), counting_bytes(16)};
  };
  CipherChoice cbc_decryption = choice("serpent", "cbc");
  cbc_decryption.decrypt = true;
  return {
      cipher_race({"serpent/ctr", "Serpent CTR", &gcrypt}, choice("serpent", "ctr")),
      cipher_race({"serpent/cbc-decrypt", "Serpent CBC decryption", &gcrypt}, cbc_decryption),
      cipher_race({"serpent/ecb", "Serpent ECB", &botan}, choice("serpent", "ecb")),
      cipher_race({"serpent/xts", "Serpent XTS", &botan}, choice("serpent", "xts", 64)),
      cipher_race({"serpent/cbc", "Serpent CBC encryption", &gcrypt}, choice("serpent", "cbc")),
      key_setup_race(),
      cipher_race({"threefish-256/ecb", "Threefish-256 ECB", &cryptopp},
                  choice("threefish", "ecb", 32)),
      cipher_race({"threefish-512/ecb", "Threefish-512 ECB", &botan},
                  choice("threefish", "ecb", 64)),
      cipher_race({"threefish-1024/ecb", "Threefish-1024 ECB", &cryptopp},
                  choice("threefish", "ecb", 128)),
      cipher_race({"aes-256/ecb", "AES-256 ECB", &nettle}, choice("aes", "ecb")),
      cipher_race({"camellia-256/ecb", "Camellia-256 ECB", &nettle}, choice("camellia", "ecb"))};
}

}  // namespace roundfold::peers
