#include "models/reference/hpc_hash.hpp"

#include <algorithm>

#include "models/reference/hpc_parts.hpp"

namespace roundfold::hpc {
namespace {

Key key_of_sizes(modes::ByteView message, std::size_t digest_bits) {
  require(digest_bits > 0 && digest_bits <= most_block_bits / 2, "a digest has 1 to 2^36 bits");
  Key key{modes::Bytes(16)};
  store_little_endian(Words{8 * message.size(), digest_bits}, 128, key.bytes);
  return key;
}

}  // namespace

modes::Bytes spice_hash(modes::ByteView message, std::size_t digest_bits) {
  require(message.size() <= spice_bytes, "hashing in the spice takes at most 64 bytes");
  const Cipher cipher(key_of_sizes(message, digest_bits), digest_bits);
  modes::Bytes digest(bytes_in(digest_bits));
  cipher.encrypt(digest, load_spice(message));
  return digest;
}

modes::Bytes doubling_hash(modes::ByteView message, std::size_t digest_bits) {
  const std::size_t half = std::max(message.size(), bytes_in(digest_bits));
  const Cipher cipher(key_of_sizes(message, digest_bits), 16 * half);
  modes::Bytes block(2 * half);
  std::ranges::copy(message, block.begin());
  std::ranges::copy(message, std::span(block).last(half).begin());
  cipher.encrypt(block, {});

  block.resize(bytes_in(digest_bits));
  store_little_endian(load_little_endian(block, digest_bits), digest_bits, block);
  return block;
}

}  // namespace roundfold::hpc
