// XTS (IEEE 1619), for blocks of 16 bytes.
#include <algorithm>
#include <array>
#include <bit>

#include "sw/cpu/buffers.hpp"
#include "sw/cpu/byte_order.hpp"
#include "sw/cpu/modes.hpp"

namespace roundfold::cpu {
namespace {

constexpr std::size_t size = 16;

using Block = std::array<std::uint8_t, size>;
using Masks = std::array<std::uint8_t, scratch_bytes>;

// An element of GF(2^128), modulo x^128 + x^7 + x^2 + x + 1.
struct Mask {
  std::uint64_t low;
  std::uint64_t high;

  [[nodiscard]] Mask doubled() const {
    return {(low << 1) ^ (-(high >> 63) & 0x87), (high << 1) | (low >> 63)};
  }

  // Its time depends on `factor` alone.
  [[nodiscard]] Mask times(Mask factor) const {
    Mask product{};
    for (Mask term = *this; (factor.low | factor.high) != 0; term = term.doubled()) {
      if ((factor.low & 1) != 0) product = {product.low ^ term.low, product.high ^ term.high};
      factor = {(factor.low >> 1) | (factor.high << 63), factor.high >> 1};
    }
    return product;
  }

  void store(std::uint8_t* bytes) const {
    store_little_endian(low, bytes);
    store_little_endian(high, bytes + 8);
  }
};

Mask power_of_x(std::uint64_t exponent) {
  Mask power{1, 0};
  for (auto bit = std::bit_width(exponent); bit-- > 0;) {
    power = power.times(power);
    if ((exponent >> bit & 1) != 0) power = power.doubled();
  }
  return power;
}

Mask mask_of_block(const KeyedCipher& tweak_cipher, ConstBytes tweak, std::uint64_t index) {
  Block first;
  tweak_cipher.run({.input = tweak.data(), .output = first.data(), .blocks = 1});
  const Mask mask{load_little_endian(first.data()), load_little_endian(&first[8])};
  return mask.times(power_of_x(index));
}

// Returns the mask of the block after them.
Mask run_blocks(const KeyedCipher& cipher, Mask mask, ConstBytes input, std::uint8_t* output,
                Masks& masks) {
  for (std::size_t at = 0; at < input.size(); at += scratch_bytes) {
    const std::size_t blocks = std::min(scratch_bytes, input.size() - at) / size;
    for (std::size_t n = 0; n < blocks; ++n) {
      mask.store(&masks[n * size]);
      mask = mask.doubled();
    }
    cipher.run({.input = &input[at],
                .output = output + at,
                .blocks = blocks,
                .mask_before = masks.data(),
                .mask_after = masks.data()});
  }
  return mask;
}

// The last whole block goes through twice, and trades its first bytes for the tail in between.
void steal_ciphertext(const XtsCiphers& ciphers, Mask mask, ConstBytes input, std::uint8_t* output,
                      Masks& masks) {
  Block block;
  Block tail;
  const std::size_t tail_bytes = input.size() - size;
  std::memcpy(tail.data(), &input[size], tail_bytes);
  run_blocks(ciphers.data, ciphers.decrypts ? mask.doubled() : mask, input.first(size),
             block.data(), masks);
  std::memcpy(output + size, block.data(), tail_bytes);
  std::memcpy(block.data(), tail.data(), tail_bytes);
  run_blocks(ciphers.data, ciphers.decrypts ? mask : mask.doubled(), block, output, masks);
}

}  // namespace

Status run_xts(const XtsCiphers& ciphers, ConstBytes tweak, ConstBytes input, MutableBytes output,
               std::uint64_t offset) {
  if (ciphers.data.block_bytes == 0) return Status::no_key;
  if (tweak.size() != size || input.size() < size) return Status::bad_length;
  if (offset % size != 0) return Status::bad_parameter;
  if (const Status status = check_buffers(input, output, 1); status != Status::ok) return status;

  const std::size_t tail_bytes = input.size() % size;
  const std::size_t plain_bytes = input.size() - (tail_bytes == 0 ? 0 : size + tail_bytes);
  alignas(64) Masks masks;
  without_traces(mode_stack_bytes(ciphers.data, input.size()) + small_stack_bytes, [&] {
    Mask mask = mask_of_block(ciphers.tweak, tweak, offset / size);
    mask = run_blocks(ciphers.data, mask, input.first(plain_bytes), output.data(), masks);
    if (tail_bytes != 0) {
      steal_ciphertext(ciphers, mask, input.subspan(plain_bytes), &output[plain_bytes], masks);
    }
  });
  wipe(masks.data(), std::min(scratch_bytes, input.size()));
  return Status::ok;
}

}  // namespace roundfold::cpu
