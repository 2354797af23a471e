#include "models/reference/skein.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <stdexcept>
#include <utility>

namespace roundfold::skein {
namespace {

using threefish::load_little_endian;
using threefish::store_little_endian;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

void require(bool holds, const char* rule) {
  if (!holds) throw std::invalid_argument(rule);
}

std::size_t checked_state_bytes(std::size_t bits) {
  require(bits == 256 || bits == 512 || bits == 1024, "Skein's state has 256, 512 or 1024 bits");
  return bits / 8;
}

std::uint64_t bytes_for(std::uint64_t bits) { return bits / 8 + (bits % 8 != 0 ? 1 : 0); }

std::uint64_t whole_output_bytes(std::uint64_t bits) {
  require(bits != unbounded_output_bits, "an output of 2^64 - 1 bits is only for stream_crypt");
  return bytes_for(bits);
}

template <std::size_t Words>
std::array<std::uint8_t, 8 * Words> little_endian_bytes(const Block<Words>& words) {
  std::array<std::uint8_t, 8 * Words> bytes{};
  store_little_endian(words, bytes);
  return bytes;
}

// Flattened, since the scoreboard hashes every message of a simulation.
template <std::size_t Words>
[[gnu::flatten]] void compress_first_words(Block<16>& chain, const Tweak& tweak, ByteView block,
                                           Revision revision) {
  Block<Words> words{};
  std::copy_n(chain.begin(), Words, words.begin());
  std::ranges::copy(compress(words, tweak, load_little_endian<Words>(block), revision),
                    chain.begin());
}

Bytes ubi(ByteView chain, ByteView data, Type type, Revision revision) {
  Ubi call(chain, type, revision);
  call.update(data);
  return call.finish();
}

// Key derivation and the stream cipher.
Bytes chain_without_message(const Parameters& parameters) {
  require(!parameters.key.empty(), "key derivation and the stream cipher need a key");
  require(parameters.tree == Tree{}, "key derivation and the stream cipher take no tree");
  return chain_before_message(parameters);
}

}  // namespace

Ubi::Ubi(ByteView chain, Type type, Revision revision, std::size_t tree_level, std::uint64_t start)
    : block_bytes_(checked_state_bytes(8 * chain.size())),
      type_(type),
      revision_(revision),
      tree_level_(tree_level),
      start_(start),
      position_(start) {
  require(tree_level < 128, "a tree level is at most 127");
  for (std::size_t i = 0; 8 * i < block_bytes_; ++i) {
    chain_[i] = load_little_endian<1>(chain.subspan(8 * i)).front();
  }
}

void Ubi::update(ByteView data) {
  require(data.size() <= unlimited - position_, "this model takes fewer than 2^64 bytes");
  while (!data.empty()) {
    if (filled_ == block_bytes_) {
      compress_into(chain_, false, false);
      block_ = {};
      filled_ = 0;
    }
    const std::size_t count = std::min(block_bytes_ - filled_, data.size());
    std::ranges::copy(data.first(count), block_.begin() + filled_);
    filled_ += count;
    position_ += count;
    data = data.subspan(count);
  }
}

Bytes Ubi::finish(bool bit_padded) const {
  Chain chain = chain_;
  compress_into(chain, true, bit_padded);
  Bytes result(block_bytes_);
  for (std::size_t i = 0; 8 * i < block_bytes_; ++i) {
    store_little_endian<1>({chain[i]}, std::span(result).subspan(8 * i));
  }
  return result;
}

void Ubi::compress_into(Chain& chain, bool last, bool bit_padded) const {
  const bool first = bytes_taken() <= block_bytes_;
  const Tweak tweak = make_tweak(position_, type_, first, last, tree_level_, bit_padded);
  if (block_bytes_ == 32) compress_first_words<4>(chain, tweak, block_, revision_);
  if (block_bytes_ == 64) compress_first_words<8>(chain, tweak, block_, revision_);
  if (block_bytes_ == 128) compress_first_words<16>(chain, tweak, block_, revision_);
}

void validate(const Parameters& parameters) {
  checked_state_bytes(parameters.state_bits);
  require(parameters.output_bits > 0, "Skein's output has at least 1 bit");
  const Tree& tree = parameters.tree;
  if (tree == Tree{}) return;
  require(tree.leaf >= 1 && tree.leaf <= 255, "a tree's leaf size is from 1 to 255");
  require(tree.fan_out >= 1 && tree.fan_out <= 255, "a tree's fan-out is from 1 to 255");
  require(tree.height >= 2 && tree.height <= 255, "a tree's height is from 2 to 255");
}

Bytes chain_before_message(const Parameters& parameters) {
  validate(parameters);
  Bytes chain(parameters.state_bits / 8);
  const auto absorb = [&](ByteView argument, Type type) {
    if (!argument.empty()) chain = ubi(chain, argument, type, parameters.revision);
  };
  absorb(parameters.key, Type::key);
  absorb(little_endian_bytes(configuration_block<4>(parameters.output_bits, parameters.tree)),
         Type::configuration);
  absorb(parameters.personalization, Type::personalization);
  absorb(parameters.public_key, Type::public_key);
  absorb(parameters.key_identifier, Type::key_identifier);
  absorb(parameters.nonce, Type::nonce);
  return chain;
}

Bytes output(ByteView chain, std::uint64_t offset, std::size_t count, Revision revision) {
  const std::size_t block_bytes = checked_state_bytes(8 * chain.size());
  std::size_t skipped = offset % block_bytes;
  Bytes result;
  result.reserve(count);
  for (std::uint64_t counter = offset / block_bytes; result.size() < count; ++counter) {
    const Bytes block = ubi(chain, little_endian_bytes<1>({counter}), Type::output, revision);
    const auto wanted =
        std::span(block).subspan(skipped, std::min(block_bytes - skipped, count - result.size()));
    result.insert(result.end(), wanted.begin(), wanted.end());
    skipped = 0;
  }
  return result;
}

Hasher::Hasher(const Parameters& parameters)
    : chain_(chain_before_message(parameters)),
      output_bits_(parameters.output_bits),
      tree_(parameters.tree),
      revision_(parameters.revision),
      nodes_{start_node(0, 0)} {}

// A sequential hash is a single node of level 0. A tree's leaves are of level 1.
Ubi Hasher::start_node(std::size_t index, std::uint64_t start) const {
  return {chain_, Type::message, revision_, tree_ == Tree{} ? 0 : index + 1, start};
}

std::uint64_t Hasher::node_bytes(std::size_t index) const {
  if (tree_ == Tree{} || index + 1 == tree_.height) return unlimited;
  const std::uint64_t block_bytes = chain_.size();
  const std::uint64_t shift = index == 0 ? tree_.leaf : tree_.fan_out;
  return std::cmp_greater(shift, std::countl_zero(block_bytes)) ? unlimited : block_bytes << shift;
}

// A full node is finished only when more follows, so a level has one above it exactly when it has
// more than one node.
void Hasher::feed(std::vector<Ubi>& nodes, std::size_t index, ByteView data) const {
  if (index == nodes.size()) nodes.push_back(start_node(index, 0));
  const std::uint64_t capacity = node_bytes(index);
  while (!data.empty()) {
    if (nodes[index].bytes_taken() == capacity) {
      feed(nodes, index + 1, nodes[index].finish());
      nodes[index] = start_node(index, nodes[index].position());
    }
    const auto count = std::min<std::uint64_t>(capacity - nodes[index].bytes_taken(), data.size());
    nodes[index].update(data.first(count));
    data = data.subspan(count);
  }
}

void Hasher::update(ByteView data) {
  require(!bit_padded_ || data.empty(), "nothing can follow a partial byte");
  feed(nodes_, 0, data);
}

void Hasher::update_bits(ByteView data, std::uint64_t bits) {
  require(bytes_for(bits) <= data.size(), "the data has fewer bits than are to be hashed");
  update(data.first(bits / 8));
  if (bits % 8 == 0) return;
  const unsigned marker = 0x80U >> (bits % 8);
  update(std::array{static_cast<std::uint8_t>((data[bits / 8] & -marker) | marker)});
  bit_padded_ = true;
}

Bytes Hasher::digest() const {
  std::vector<Ubi> nodes = nodes_;
  Bytes result = nodes.front().finish(bit_padded_);
  for (std::size_t index = 1; index < nodes.size(); ++index) {
    feed(nodes, index, result);
    result = nodes[index].finish();
  }
  return output(result, 0, whole_output_bytes(output_bits_), revision_);
}

Bytes hash(const Parameters& parameters, ByteView message) {
  Hasher hasher(parameters);
  hasher.update(message);
  return hasher.digest();
}

Bytes hash(std::size_t state_bits, std::size_t output_bits, ByteView key, ByteView message,
           Revision revision) {
  const Parameters parameters{.state_bits = state_bits,
                              .output_bits = output_bits,
                              .key = {key.begin(), key.end()},
                              .revision = revision};
  return hash(parameters, message);
}

Bytes derive_key(const Parameters& parameters) {
  return output(chain_without_message(parameters), 0, whole_output_bytes(parameters.output_bits),
                parameters.revision);
}

Bytes stream_crypt(Parameters parameters, ByteView data, std::uint64_t offset) {
  parameters.output_bits = unbounded_output_bits;
  Bytes result =
      output(chain_without_message(parameters), offset, data.size(), parameters.revision);
  for (std::size_t i = 0; i < data.size(); ++i) result[i] ^= data[i];
  return result;
}

Prng::Prng(std::size_t state_bits, ByteView seed, Revision revision)
    : revision_(revision), state_(checked_state_bytes(state_bits)) {
  reseed(seed);
}

void Prng::reseed(ByteView seed) {
  const std::size_t bits = 8 * state_.size();
  Hasher hasher({.state_bits = bits, .output_bits = bits, .revision = revision_});
  hasher.update(state_);
  hasher.update(seed);
  state_ = hasher.digest();
}

Bytes Prng::draw(std::size_t count) {
  Bytes drawn = output(state_, state_.size(), count, revision_);
  state_ = output(state_, 0, state_.size(), revision_);
  return drawn;
}

}  // namespace roundfold::skein
