// What the hashes share: cutting a message into blocks, and turning bytes into words.
#pragma once

#include <algorithm>
#include <array>

#include "models/reference/finalists/hash.hpp"

namespace roundfold::finalists {

template <typename Word>
constexpr Word load_big_endian(const std::uint8_t* bytes) {
  Word word = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < sizeof(Word); ++i) word = word << 8 | bytes[i];
  return word;
}

constexpr std::uint64_t load_little_endian(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < 8; ++i) word |= std::uint64_t{bytes[i]} << (8 * i);
  return word;
}

template <typename Word>
constexpr void store_big_endian(Word word, std::uint8_t* bytes) {
  for (std::size_t i = sizeof(Word); i-- > 0; word >>= 8) {
    bytes[i] = static_cast<std::uint8_t>(word);
  }
}

constexpr void store_little_endian(std::span<const std::uint64_t> words, Digest bytes) {
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<std::uint8_t>(words[i / 8] >> (8 * (i % 8)));
  }
}

// What follows the last whole block of a message, and then zeros, to be padded in place.
template <std::size_t BlockBytes>
struct Tail {
  std::array<std::uint8_t, 2 * BlockBytes> bytes{};
  std::size_t bits;
  std::uint64_t message_bits;

  // Bit 0 is the top bit of the first byte.
  void set_bit(std::size_t bit) { bytes[bit / 8] |= static_cast<std::uint8_t>(0x80 >> bit % 8); }

  void end_with(std::size_t blocks, std::uint64_t number) {
    store_big_endian(number, &bytes[blocks * BlockBytes - sizeof number]);
  }

  [[nodiscard]] const std::uint8_t* block(std::size_t i) const { return &bytes[i * BlockBytes]; }
};

// A State starts at its initial value, and has `digest_bits`, `block_bytes`, `absorb(block)` and
// `finish(tail, digest)`.
template <typename State>
class BlockHasher final : public Hasher {
 public:
  void update(ByteView bytes) override {
    while (!bytes.empty()) {
      const std::size_t held = message_bytes_ % block_bytes;
      const std::size_t taken = std::min(bytes.size(), block_bytes - held);
      if (taken == block_bytes) {
        state_.absorb(bytes.data());
      } else {
        std::copy_n(bytes.begin(), taken, &open_block_[held]);
        if (held + taken == block_bytes) state_.absorb(open_block_.data());
      }
      message_bytes_ += taken;
      bytes = bytes.subspan(taken);
    }
  }

  void finish(PartialByte end, Digest digest) override {
    const std::size_t held = message_bytes_ % block_bytes;
    Tail<block_bytes> tail{.bits = 8 * held + end.bits,
                           .message_bits = 8 * message_bytes_ + end.bits};
    std::copy_n(open_block_.begin(), held, tail.bytes.begin());
    tail.bytes[held] = static_cast<std::uint8_t>(end.byte & 0xFF00 >> end.bits);
    state_.finish(tail, digest);
    state_ = {};
    message_bytes_ = 0;
  }

 private:
  static constexpr std::size_t block_bytes = State::block_bytes;

  State state_{};
  std::array<std::uint8_t, block_bytes> open_block_{};
  std::uint64_t message_bytes_ = 0;
};

template <typename State>
Hash describe(const std::string& name, const std::string& source,
              const std::vector<Answer>& answers) {
  return {
      .name = name,
      .digest_bits = State::digest_bits,
      .block_bytes = State::block_bytes,
      .make = []() -> std::unique_ptr<Hasher> { return std::make_unique<BlockHasher<State>>(); },
      .source = source,
      .answers = answers};
}

}  // namespace roundfold::finalists
