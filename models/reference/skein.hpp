// Skein as version 1.3 of its paper defines it, with every step exposed. Written for reading.
// Whatever takes a size or Parameters throws std::invalid_argument if they are illegal.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "models/reference/threefish.hpp"

namespace roundfold::skein {

using threefish::Block;
using threefish::Revision;
using threefish::Tweak;

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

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

// Section 3.5.6. All zeros means sequential hashing.
struct Tree {
  std::uint64_t leaf = 0;     // 1 to 255: a leaf covers 2^leaf blocks
  std::uint64_t fan_out = 0;  // 1 to 255: a node has 2^fan_out children
  std::uint64_t height = 0;   // 2 to 255: one node of this level takes all that is left

  bool operator==(const Tree&) const = default;
};

// Section 3.4. Positions stop short of 2^64 here, where the paper allows 2^96.
constexpr Tweak make_tweak(std::uint64_t position, Type type, bool first, bool last,
                           std::size_t tree_level = 0, bool bit_padded = false) {
  const auto field = [](auto value, int bit) { return static_cast<std::uint64_t>(value) << bit; };
  return {position, field(tree_level, 48) | field(bit_padded, 55) | field(type, 56) |
                        field(first, 62) | field(last, 63)};
}

// Section 3.5.2: "SHA3", version 1, the length of the output, and the shape of the tree.
template <std::size_t Words>
constexpr Block<Words> configuration_block(std::uint64_t output_bits, const Tree& tree = {}) {
  return {0x0000'0001'3341'4853, output_bits, tree.leaf | tree.fan_out << 8 | tree.height << 16};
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

// Section 3.4: one call of UBI, which takes its input in pieces.
class Ubi {
 public:
  // `chain` has 32, 64 or 128 bytes. A node of a tree gives its level and where its input starts.
  Ubi(ByteView chain, Type type, Revision revision = Revision::v1_3, std::size_t tree_level = 0,
      std::uint64_t start = 0);

  void update(ByteView data);
  [[nodiscard]] Bytes finish(bool bit_padded = false) const;

  [[nodiscard]] std::uint64_t bytes_taken() const { return position_ - start_; }
  [[nodiscard]] std::uint64_t position() const { return position_; }

 private:
  // A smaller state uses the first words.
  using Chain = Block<16>;

  void compress_into(Chain& chain, bool last, bool bit_padded) const;

  std::size_t block_bytes_;
  Type type_;
  Revision revision_;
  std::size_t tree_level_;
  std::uint64_t start_;
  std::uint64_t position_;
  Chain chain_{};
  // Held back, even when full, until it is known whether it is the last.
  std::array<std::uint8_t, sizeof(Chain)> block_{};
  std::size_t filled_ = 0;
};

// Section 3.5.5. An empty argument is left out.
struct Parameters {
  std::size_t state_bits = 512;     // 256, 512 or 1024
  std::uint64_t output_bits = 512;  // at least 1
  Bytes key{};
  Bytes personalization{};
  Bytes public_key{};
  Bytes key_identifier{};
  Bytes nonce{};
  Tree tree{};
  Revision revision = Revision::v1_3;
};

void validate(const Parameters& parameters);

// The chaining value after the key, the configuration and the other arguments.
Bytes chain_before_message(const Parameters& parameters);

// Section 3.5.3: `count` bytes of the output function, from byte `offset` on.
Bytes output(ByteView chain, std::uint64_t offset, std::size_t count,
             Revision revision = Revision::v1_3);

// Hashes a message that comes in pieces. It holds one block for each level of the tree.
class Hasher {
 public:
  explicit Hasher(const Parameters& parameters);

  void update(ByteView data);

  // The first `bits` bits of `data`, each byte from its top bit down. Nothing can follow a partial
  // byte.
  void update_bits(ByteView data, std::uint64_t bits);

  // Of the message so far. If the output ends inside a byte, that byte is given whole, as the
  // designers' code gives it.
  [[nodiscard]] Bytes digest() const;

 private:
  [[nodiscard]] Ubi start_node(std::size_t index, std::uint64_t start) const;
  [[nodiscard]] std::uint64_t node_bytes(std::size_t index) const;
  void feed(std::vector<Ubi>& nodes, std::size_t index, ByteView data) const;

  Bytes chain_;
  std::uint64_t output_bits_;
  Tree tree_;
  Revision revision_;
  std::vector<Ubi> nodes_;  // the unfinished one of each level, from the leaves up
  bool bit_padded_ = false;
};

Bytes hash(const Parameters& parameters, ByteView message);

// A sequential hash of whole bytes, or a MAC if the key is not empty.
Bytes hash(std::size_t state_bits, std::size_t output_bits, ByteView key, ByteView message,
           Revision revision = Revision::v1_3);

// Key derivation, from `key` and `key_identifier`. There is no message step, so this differs from
// the hash of an empty message.
Bytes derive_key(const Parameters& parameters);

// The `output_bits` by which the stream cipher announces that it does not know its length.
inline constexpr std::uint64_t unbounded_output_bits = ~std::uint64_t{0};

// The stream cipher, in both directions: `data` xor the key stream of `key` and `nonce`, from byte
// `offset` of that stream on. `output_bits` is not used.
Bytes stream_crypt(Parameters parameters, ByteView data, std::uint64_t offset = 0);

// The random number generator. The sizes of earlier draws change what later ones return.
class Prng {
 public:
  Prng(std::size_t state_bits, ByteView seed, Revision revision = Revision::v1_3);

  void reseed(ByteView seed);
  Bytes draw(std::size_t count);

 private:
  Revision revision_;
  Bytes state_;
};

}  // namespace roundfold::skein
