#include "models/reference/modes.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace roundfold::modes {
namespace {

void require(bool holds, const char* rule) {
  if (!holds) throw std::invalid_argument(rule);
}

Bytes copy_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

Bytes whole_blocks(const BlockCipher& cipher, ByteView data) {
  require(is_whole_blocks(data.size(), cipher.block_bytes), "ECB and CBC take whole blocks");
  return copy_of(data);
}

Bytes checked_iv(const BlockCipher& cipher, ByteView iv) {
  require(iv.size() == cipher.block_bytes, "an IV or XTS tweak is one block long");
  return copy_of(iv);
}

void xor_into(std::span<std::uint8_t> target, ByteView mask) {
  for (std::size_t i = 0; i < target.size(); ++i) target[i] ^= mask[i];
}

void increment_big_endian(Bytes& counter) {
  for (auto byte = counter.rbegin(); byte != counter.rend(); ++byte) {
    if (++*byte != 0) return;
  }
}

// Multiplies by x in GF(2^128), modulo x^128 + x^7 + x^2 + x + 1.
Bytes doubled_little_endian(Bytes mask) {
  int carry = 0;
  for (std::uint8_t& byte : mask) {
    const int shifted = byte << 1 | carry;
    byte = static_cast<std::uint8_t>(shifted);
    carry = shifted >> 8;
  }
  if (carry != 0) mask.front() ^= 0x87;
  return mask;
}

enum class Direction { encrypt, decrypt };

Bytes xts(Direction direction, const BlockCipher& data_cipher, const BlockCipher& tweak_cipher,
          ByteView tweak, ByteView input) {
  constexpr std::size_t size = xts_block_bytes;
  require(data_cipher.block_bytes == size && tweak_cipher.block_bytes == size,
          "XTS takes a cipher with blocks of 16 bytes");
  require(input.size() >= size, "XTS takes at least one whole block");

  Bytes data = copy_of(input);
  const auto transform = [&](std::size_t index, const Bytes& mask) {
    const auto block = std::span(data).subspan(index * size, size);
    xor_into(block, mask);
    (direction == Direction::encrypt ? data_cipher.encrypt : data_cipher.decrypt)(block);
    xor_into(block, mask);
  };

  Bytes mask = checked_iv(tweak_cipher, tweak);
  tweak_cipher.encrypt(mask);
  const std::size_t last = data.size() / size - 1;  // of the whole blocks
  for (std::size_t index = 0; index < last; ++index) {
    transform(index, mask);
    mask = doubled_little_endian(mask);
  }

  const auto tail = std::span(data).last(data.size() % size);
  if (tail.empty()) {
    transform(last, mask);
    return data;
  }
  // The last whole block goes through twice, and trades its first bytes for the tail in between.
  Bytes second_mask = doubled_little_endian(mask);
  if (direction == Direction::decrypt) std::swap(mask, second_mask);
  transform(last, mask);
  std::ranges::swap_ranges(tail, std::span(data).subspan(last * size, tail.size()));
  transform(last, second_mask);
  return data;
}

}  // namespace

Bytes ecb_encrypt(const BlockCipher& cipher, ByteView plaintext) {
  Bytes data = whole_blocks(cipher, plaintext);
  cipher.encrypt(data);
  return data;
}

Bytes ecb_decrypt(const BlockCipher& cipher, ByteView ciphertext) {
  Bytes data = whole_blocks(cipher, ciphertext);
  cipher.decrypt(data);
  return data;
}

Bytes cbc_encrypt(const BlockCipher& cipher, ByteView iv, ByteView plaintext) {
  Bytes data = whole_blocks(cipher, plaintext);
  const Bytes first = checked_iv(cipher, iv);
  ByteView previous = first;
  for (std::size_t at = 0; at < data.size(); at += cipher.block_bytes) {
    const auto block = std::span(data).subspan(at, cipher.block_bytes);
    xor_into(block, previous);
    cipher.encrypt(block);
    previous = block;
  }
  return data;
}

Bytes cbc_decrypt(const BlockCipher& cipher, ByteView iv, ByteView ciphertext) {
  Bytes previous_blocks = checked_iv(cipher, iv);
  previous_blocks.insert(previous_blocks.end(), ciphertext.begin(), ciphertext.end());
  Bytes data = ecb_decrypt(cipher, ciphertext);
  xor_into(data, previous_blocks);
  return data;
}

Bytes ctr_crypt(const BlockCipher& cipher, ByteView iv, ByteView data) {
  require(cipher.block_bytes > 0, "CTR takes a cipher whose blocks are not empty");
  Bytes counter = checked_iv(cipher, iv);
  Bytes stream;
  while (stream.size() < data.size()) {
    stream.insert(stream.end(), counter.begin(), counter.end());
    increment_big_endian(counter);
  }
  cipher.encrypt(stream);
  stream.resize(data.size());
  xor_into(stream, data);
  return stream;
}

Bytes xts_encrypt(const BlockCipher& data_cipher, const BlockCipher& tweak_cipher, ByteView tweak,
                  ByteView plaintext) {
  return xts(Direction::encrypt, data_cipher, tweak_cipher, tweak, plaintext);
}

Bytes xts_decrypt(const BlockCipher& data_cipher, const BlockCipher& tweak_cipher, ByteView tweak,
                  ByteView ciphertext) {
  return xts(Direction::decrypt, data_cipher, tweak_cipher, tweak, ciphertext);
}

Bytes run_named(std::string_view mode, bool decrypt,
                const std::function<BlockCipher(const Bytes& key)>& keyed, const Bytes& key,
                ByteView iv, ByteView data) {
  if (mode == "xts") {
    const auto middle = key.begin() + std::ssize(key) / 2;
    return (decrypt ? xts_decrypt : xts_encrypt)(keyed({key.begin(), middle}),
                                                 keyed({middle, key.end()}), iv, data);
  }
  if (mode == "ctr") return ctr_crypt(keyed(key), iv, data);
  if (mode == "cbc") return (decrypt ? cbc_decrypt : cbc_encrypt)(keyed(key), iv, data);
  return (decrypt ? ecb_decrypt : ecb_encrypt)(keyed(key), data);
}

}  // namespace roundfold::modes
