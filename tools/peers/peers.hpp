// Other libraries behind one interface, for the benchmark and the tests. None is part of a product.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "algorithms/common/library_calls.hpp"

namespace roundfold::peers {

using Bytes = std::vector<std::uint8_t>;

// One whole message, in place. It is empty if the library lacks the choice, which may also name
// aes or camellia.
using Crypt = std::function<void(ConstBytes iv, MutableBytes data)>;

struct Peer {
  const char* name;
  std::string (*version)();
  Crypt (*cipher)(const CipherChoice& choice);

  // Gives a function that sets a Serpent key and does no more.
  std::function<void(ConstBytes key)> (*serpent_keying)();
};

extern const Peer botan;
extern const Peer cryptopp;
extern const Peer gcrypt;
extern const Peer nettle;

inline const std::array all_peers{&gcrypt, &botan, &nettle, &cryptopp};

// Only Botan has Skein, and only Skein-512, with digests of up to 512 bits.
using Hash = std::function<void(ConstBytes message, MutableBytes digest)>;
Hash botan_skein(std::size_t digest_bits, const std::string& personalization = "");

inline Crypt our_cipher(const CipherChoice& choice, Tier tier) {
  if (choice.cipher != "serpent" && choice.cipher != "threefish") return {};
  return [call = library_cipher(choice, tier), chain = Bytes()](auto iv, auto data) mutable {
    chain.assign(iv.begin(), iv.end());
    call(chain, data, data, 0);
  };
}

}  // namespace roundfold::peers
