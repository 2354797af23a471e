// Keccak, by Bertoni, Daemen, Peeters and Van Assche, as submitted. SHA-3 puts two more bits before
// the padding, so its digests differ.
#include <bit>

#include "models/reference/finalists/blocks.hpp"

namespace roundfold::finalists {
namespace {

// Lane (x, y) is word x + 5y.
using Lanes = std::array<std::uint64_t, 25>;

// clang-format off
constexpr std::array<int, 25> rotations{
     0,  1, 62, 28, 27,
    36, 44,  6, 55, 20,
     3, 10, 43, 25, 39,
    41, 45, 15, 21,  8,
    18,  2, 61, 56, 14};
// clang-format on

// From the shift register x^8 + x^6 + x^5 + x^4 + 1.
constexpr auto round_constants = [] {
  std::array<std::uint64_t, 24> constants{};
  std::uint64_t power = 1;
  for (std::uint64_t& constant : constants) {
    for (int j = 0; j < 7; ++j) {
      constant |= (power & 1) << ((1 << j) - 1);
      power = power << 1 ^ (power >= 0x80 ? 0x171 : 0);
    }
  }
  return constants;
}();

// It makes a row at a time, so that few lanes are in use at once.
void round(const Lanes& from, Lanes& to, std::uint64_t constant) {
  std::array<std::uint64_t, 5> parity;
  std::array<std::uint64_t, 5> theta;
#pragma GCC unroll 5
  for (std::size_t x = 0; x < 5; ++x) {
    parity[x] = from[x] ^ from[x + 5] ^ from[x + 10] ^ from[x + 15] ^ from[x + 20];
  }
#pragma GCC unroll 5
  for (std::size_t x = 0; x < 5; ++x) {
    theta[x] = parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
  }
#pragma GCC unroll 5
  for (std::size_t y = 0; y < 5; ++y) {
    std::array<std::uint64_t, 5> row;
#pragma GCC unroll 5
    for (std::size_t x = 0; x < 5; ++x) {
      const std::size_t source = (x + 3 * y) % 5 + 5 * x;
      row[x] = std::rotl(from[source] ^ theta[source % 5], rotations[source]);
    }
#pragma GCC unroll 5
    for (std::size_t x = 0; x < 5; ++x) {
      to[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
    }
  }
  to[0] ^= constant;
}

void permute(Lanes& lanes) {
  Lanes between;
  for (std::size_t i = 0; i < round_constants.size(); i += 2) {
    round(lanes, between, round_constants[i]);
    round(between, lanes, round_constants[i + 1]);
  }
}

template <std::size_t DigestBits>
class Keccak {
 public:
  static constexpr std::size_t digest_bits = DigestBits;
  static constexpr std::size_t block_bytes = sizeof(Lanes) - 2 * digest_bits / 8;

  void absorb(const std::uint8_t* block) {
    for (std::size_t i = 0; i < block_bytes / 8; ++i)
      lanes_[i] ^= load_little_endian(block + 8 * i);
    permute(lanes_);
  }

  // Keccak counts the bits of a byte from the bottom, so those of a partial one move down.
  void finish(Tail<block_bytes>& tail, Digest digest) {
    const std::size_t partial_bits = tail.bits % 8;
    std::uint8_t& last = tail.bytes[tail.bits / 8];
    last = static_cast<std::uint8_t>(last >> (8 - partial_bits) | 1 << partial_bits);
    const std::size_t blocks = tail.bits + 2 > 8 * block_bytes ? 2 : 1;
    tail.bytes[blocks * block_bytes - 1] |= 0x80;
    for (std::size_t i = 0; i < blocks; ++i) absorb(tail.block(i));
    store_little_endian(lanes_, digest);
  }

 private:
  Lanes lanes_{};
};

}  // namespace

Hashes keccak_hashes() {
  return {
      describe<Keccak<256>>(
          "keccak-256", "keccak.cpp",
          competition_answers("c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470",
                              "c341f676da4d10d32d9dad5140d497fecfe9565c79f4f5aa7f1d3c36b290fe3b",
                              "4ce7c2b935f21fc34c5e56d940a555c593872aec2f896de4e68f2a017060f535")),
      describe<Keccak<512>>(
          "keccak-512", "keccak.cpp",
          competition_answers("0eab42de4c3ceb9235fc91acffe746b29c29a8c366b7c60e4e67c466f36a4304"
                              "c00fa9caf9d87976ba469bcbe06713b435f091ef2769fb160cdab33d3670680e",
                              "88cd5e4ab2b5cc16cf48e87b1ee3ee1fc5b1ea98142e02346429e5c8f18b5701"
                              "20a04040cdab16643bfd70d31ab3fd6fc360955ab4f6a9494f4fdfaa9b6576b2",
                              "72de9184beb5c6a37ea2c395734d0d5412991a57cffcc13ff9b5fa0f2046ee87"
                              "c61811fe8ef2470239d5066c220173de5ebe41885ed8acae397fb395e6ca9aee"))};
}

}  // namespace roundfold::finalists
