// Skein as version 1.3 of its paper defines it, with every step exposed. Written for reading.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "models/reference/threefish.hpp"

namespace roundfold::skein {

using threefish::Block;
using threefish::Revision;
using threefish::Tweak;

// What a UBI call processes (section 3.5.1).
enum class Type : std::uint8_t {
  key = 0,
  configuration = 4,
  personalization = 8,
  public_key = 12,
  key_identifier = 16,
  nonce = 20,
  message = 48,
  output = 63
};

inline constexpr std::size_t configuration_bytes = 32;
inline constexpr std::size_t output_counter_bytes = 8;

// Section 3.4, for a block outside any tree that needs no bit padding.
constexpr Tweak make_tweak(std::uint64_t position, Type type, bool first, bool last) {
  const auto field = [](auto value, int bit) { return static_cast<std::uint64_t>(value) << bit; };
  return {position, field(type, 56) | field(first, 62) | field(last, 63)};
}

// Section 3.5.2, for sequential hashing: "SHA3", version 1, and the length of the output.
template <std::size_t Words>
constexpr Block<Words> configuration_block(std::uint64_t output_bits) {
  return {0x0000'0001'3341'4853, output_bits};
}

// One block of UBI.
template <std::size_t Words>
constexpr Block<Words> compress(const Block<Words>& chain, const Tweak& tweak,
                                const Block<Words>& block, Revision revision = Revision::v1_3) {
  Block<Words> result = threefish::encrypt(chain, tweak, block, revision);
  for (std::size_t i = 0; i < Words; ++i) result[i] ^= block[i];
  return result;
}

// The chaining value at which an unkeyed, sequential hash starts its message.
template <std::size_t Words>
constexpr Block<Words> initial_chain(std::uint64_t output_bits) {
  return compress<Words>({}, make_tweak(configuration_bytes, Type::configuration, true, true),
                         configuration_block<Words>(output_bits));
}

// A sequential hash of whole bytes, or a MAC if the key is not empty.
std::vector<std::uint8_t> hash(std::size_t state_bits, std::size_t output_bits,
                               std::span<const std::uint8_t> key,
                               std::span<const std::uint8_t> message,
                               Revision revision = Revision::v1_3);

}  // namespace roundfold::skein
