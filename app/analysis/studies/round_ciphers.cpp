// Each cipher's first rounds, from the steps of its reference model.
#include <algorithm>
#include <array>

#include "app/analysis/studies/diffusion.hpp"
#include "models/reference/hpc.hpp"
#include "models/reference/serpent.hpp"
#include "models/reference/threefish.hpp"

namespace roundfold::studies {
namespace {

constexpr std::size_t threefish_rounds = 16;
constexpr std::size_t serpent_rounds = 8;

template <typename Array>
Array random_array(Random& random) {
  Array array;
  for (auto& item : array) item = static_cast<typename Array::value_type>(random());
  return array;
}

template <std::size_t Words>
Trajectory keyed_threefish(Random& random) {
  using Block = threefish::Block<Words>;
  const auto key = random_array<Block>(random);
  const auto tweak = random_array<threefish::Tweak>(random);
  std::array<Block, threefish_rounds / 4> subkeys;
  for (std::size_t i = 0; i < subkeys.size(); ++i) subkeys[i] = threefish::subkey(key, tweak, i);
  return [subkeys](auto plaintext, auto states) {
    Block state;
    std::copy_n(plaintext.begin(), Words, state.begin());
    for (std::size_t r = 0; r < threefish_rounds; ++r) {
      if (r % 4 == 0) state = threefish::add_subkey(state, subkeys[r / 4]);
      state = threefish::round(state, r);
      std::ranges::copy(state, &states[r * Words]);
    }
  };
}

template <std::size_t Words>
RoundCipher threefish_cipher() {
  return {"threefish-" + std::to_string(64 * Words), 64 * Words,
          threefish::Constants<Words>::rounds, threefish_rounds, keyed_threefish<Words>};
}

Trajectory keyed_serpent(Random& random) {
  const auto key = random_array<std::array<std::uint8_t, serpent::most_key_bytes>>(random);
  return [subkeys = serpent::expand_key(key)](auto plaintext, auto states) {
    serpent::Block x;
    for (std::size_t i = 0; i < x.size(); ++i) {
      x[i] = static_cast<std::uint32_t>(plaintext[i / 2] >> 32 * (i % 2));
    }
    for (std::size_t r = 0; r < serpent_rounds; ++r) {
      x = serpent::round(x, subkeys, r);
      states[2 * r] = x[0] | std::uint64_t{x[1]} << 32;
      states[2 * r + 1] = x[2] | std::uint64_t{x[3]} << 32;
    }
  };
}

// Of Short, Medium or Long, which are the sub-ciphers that have rounds.
RoundCipher hpc_cipher(std::size_t bits) {
  const auto random_key = [bits](Random& random) -> Trajectory {
    const auto key = random_array<std::array<std::uint8_t, 32>>(random);
    const auto spice = random_array<hpc::Spice>(random);
    const hpc::Table table = hpc::expand_key(hpc::sub_cipher_for(bits), key, 8 * key.size());
    return [=](auto plaintext, auto states) {
      hpc::Words block(plaintext.begin(), plaintext.end());
      auto next = states.begin();
      hpc::encrypt_cycle(block, {table, spice, bits}, 0, [&](const std::string& step) {
        if (step.starts_with("round")) next = std::ranges::copy(block, next).out;
      });
    };
  };
  return {"hpc", bits, hpc::rounds, hpc::rounds, random_key};
}

}  // namespace

std::vector<RoundCipher> round_ciphers() {
  return {threefish_cipher<4>(),
          threefish_cipher<8>(),
          threefish_cipher<16>(),
          {"serpent", 8 * serpent::block_bytes, serpent::rounds, serpent_rounds, keyed_serpent},
          hpc_cipher(64),
          hpc_cipher(128),
          hpc_cipher(512)};
}

}  // namespace roundfold::studies
