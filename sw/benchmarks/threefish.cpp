// Our Threefish-512 and Botan's. Both use the zero tweak, which is Botan's default.
#include "roundfold/threefish.hpp"

#include <botan/block_cipher.h>
#include <botan/version.h>
#include <fmt/format.h>

#include <memory>

#include "sw/benchmarks/contender.hpp"

namespace roundfold::peers {
namespace {

using Cipher = Threefish<512>;

const std::string prefix = "threefish-512/ecb/";
const Bytes key = counting_bytes(Cipher::block_bytes);
const Bytes message = counting_bytes(message_bytes);

std::shared_ptr<Botan::BlockCipher> make_peer() {
  auto peer = Botan::BlockCipher::create_or_throw("Threefish-512");
  peer->set_key(key);
  return peer;
}

template <typename Encrypt>
Contender checked_against_botan(std::string_view name, Tier tier, Encrypt encrypt) {
  const auto output = std::make_shared<Bytes>(message_bytes);
  const auto is_right = [=] {
    Bytes expected = message;
    make_peer()->encrypt(expected);
    return encrypt(*output) && *output == expected;
  };
  return {prefix + std::string(name), message_bytes, [=] { encrypt(*output); }, is_right, tier};
}

Contender ours(Tier tier) {
  const std::array<std::uint8_t, Cipher::tweak_bytes> tweak{};
  Cipher cipher(std::span<const std::uint8_t, Cipher::block_bytes>{key}, tweak);
  const bool selected = cipher.use_tier(tier) == Status::ok;
  return checked_against_botan(tier_name(tier), tier, [=](Bytes& output) {
    return selected && cipher.encrypt_ecb(message, output) == Status::ok;
  });
}

}  // namespace

Contenders threefish_contenders() {
  const auto encrypt = [peer = make_peer()](Bytes& output) {
    peer->encrypt_n(message.data(), output.data(), message_bytes / Cipher::block_bytes);
    return true;
  };
  Contenders contenders{checked_against_botan("botan", Tier::portable, encrypt)};
  for (const Tier tier : all_tiers) contenders.push_back(ours(tier));
  return contenders;
}

void print_threefish_ratios(const NsPerByte& times) {
  const auto peer = times.find(prefix + "botan");
  if (peer == times.end()) return;
  fmt::print("\nMedian wall time at {} bytes, against Botan {} ({})\n", message_bytes,
             Botan::short_version_string(), make_peer()->provider());
  for (const auto& [name, ns] : times) {
    if (!name.starts_with(prefix)) continue;
    fmt::print("{:<30} {:6.3f} ns/byte {:6.2f}x\n", name, ns, peer->second / ns);
  }
}

}  // namespace roundfold::peers
