// ECB, CBC and CTR (NIST SP 800-38A).
#include "sw/cpu/modes.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "sw/cpu/buffers.hpp"
#include "sw/cpu/byte_order.hpp"

namespace roundfold::cpu {
namespace {

constexpr std::size_t most_block_bytes = 128;

using Block = std::array<std::uint8_t, most_block_bytes>;
using Scratch = std::array<std::uint8_t, scratch_bytes>;

// A division would be much of the time of a short call.
std::uint64_t blocks_in(std::uint64_t bytes, const KeyedCipher& cipher) {
  return bytes >> std::countr_zero(cipher.block_bytes);
}

Status check_blocks(const KeyedCipher& cipher, ConstBytes input, MutableBytes output) {
  if (cipher.block_bytes == 0) return Status::no_key;
  if ((input.size() & (cipher.block_bytes - 1)) != 0) return Status::bad_length;
  return check_buffers(input, output, 1);
}

Status check_cbc(const KeyedCipher& cipher, ConstBytes iv, ConstBytes input, MutableBytes output) {
  if (const Status status = check_blocks(cipher, input, output); status != Status::ok)
    return status;
  if (iv.size() != cipher.block_bytes) return Status::bad_length;
  return overlap(iv, input) || overlap(iv, output) ? Status::overlapping_buffers : Status::ok;
}

// The key stream of CTR, from some block on.
class KeyStream {
 public:
  KeyStream(const KeyedCipher& cipher, ConstBytes iv, std::uint64_t first_block)
      : cipher_(cipher), size_(cipher.block_bytes) {
    std::ranges::copy(iv, counter_.begin());
    advance(first_block);
  }

  void mask_blocks(const std::uint8_t* input, std::uint8_t* output, std::size_t blocks) {
    while (blocks > 0) {
      // Kernels count in 32 bits, so a carry out of those ends a call.
      const std::uint64_t before_carry = (std::uint64_t{1} << 32) - low_bits();
      const auto most = static_cast<std::size_t>(std::min<std::uint64_t>(blocks, before_carry));
      const std::size_t done = mask_some(input, output, most);
      advance(done);
      input += done * size_;
      output += done * size_;
      blocks -= done;
    }
  }

  // Uses up a block, from its byte `skipped` on.
  void mask_part(ConstBytes input, std::uint8_t* output, std::size_t skipped) {
    Block stream;
    cipher_.run({.input = counter_.data(), .output = stream.data(), .blocks = 1});
    advance(1);
    for (std::size_t i = 0; i < input.size(); ++i) output[i] = input[i] ^ stream[skipped + i];
  }

 private:
  [[nodiscard]] std::uint64_t low_word() const { return load_big_endian(&counter_[size_ - 8]); }
  [[nodiscard]] std::uint32_t low_bits() const { return static_cast<std::uint32_t>(low_word()); }

  void advance(std::uint64_t carry) {
    for (std::size_t end = size_; end > 0 && carry != 0; end -= 8) {
      const std::uint64_t sum = load_big_endian(&counter_[end - 8]) + carry;
      store_big_endian(sum, &counter_[end - 8]);
      carry = sum < carry ? 1 : 0;
    }
  }

  // Returns how many blocks it did.
  std::size_t mask_some(const std::uint8_t* input, std::uint8_t* output, std::size_t most) {
    BlockCall call{.input = counter_.data(), .output = output, .blocks = most, .mask_after = input};
    if (most > 1 && cipher_.kernels.many_can_count) {
      call.counts = true;
      call.counter = low_bits();
    } else if (most > 1) {
      call.blocks = std::min<std::size_t>(most, blocks_in(scratch_bytes, cipher_));
      call.input = counters_.data();
      const std::uint64_t first = low_word();
      // Copies, which the stores below cannot be taken to change.
      const std::size_t size = size_;
      const std::size_t blocks = call.blocks;
      for (std::size_t n = 0; n < blocks; ++n) {
        std::uint8_t* block = &counters_[n * size];
        for (std::size_t i = 0; i < size; i += 16) std::memcpy(block + i, &counter_[i], 16);
        store_big_endian(first + n, block + size - 8);
      }
    }
    cipher_.run(call);
    return call.blocks;
  }

  alignas(64) Scratch counters_;
  Block counter_;
  const KeyedCipher& cipher_;
  std::size_t size_;
};

}  // namespace

Status run_ecb(const KeyedCipher& cipher, ConstBytes input, MutableBytes output) {
  if (const Status status = check_blocks(cipher, input, output); status != Status::ok)
    return status;
  const auto blocks = static_cast<std::size_t>(blocks_in(input.size(), cipher));
  const BlockCall call{.input = input.data(), .output = output.data(), .blocks = blocks};
  without_traces(mode_stack_bytes(cipher, input.size()), [&] { cipher.run(call); });
  return Status::ok;
}

Status encrypt_cbc(const KeyedCipher& cipher, MutableBytes iv, ConstBytes input,
                   MutableBytes output) {
  if (const Status status = check_cbc(cipher, iv, input, output); status != Status::ok)
    return status;
  without_traces(mode_stack_bytes(cipher, cipher.block_bytes), [&] {
    const std::uint8_t* previous = iv.data();
    for (std::size_t at = 0; at < input.size(); at += cipher.block_bytes) {
      cipher.run(
          {.input = &input[at], .output = &output[at], .blocks = 1, .mask_before = previous});
      previous = &output[at];
    }
    std::memmove(iv.data(), previous, iv.size());
  });
  return Status::ok;
}

Status decrypt_cbc(const KeyedCipher& cipher, MutableBytes iv, ConstBytes input,
                   MutableBytes output) {
  if (const Status status = check_cbc(cipher, iv, input, output); status != Status::ok)
    return status;
  // The masks are copied, since decrypting in place overwrites them.
  alignas(64) Scratch previous;
  const std::size_t size = cipher.block_bytes;
  without_traces(mode_stack_bytes(cipher, input.size()), [&] {
    for (std::size_t at = 0; at < input.size(); at += scratch_bytes) {
      const std::size_t length = std::min(scratch_bytes, input.size() - at);
      std::memcpy(previous.data(), iv.data(), size);
      std::memcpy(previous.data() + size, &input[at], length - size);
      std::memcpy(iv.data(), &input[at + length - size], size);
      cipher.run({.input = &input[at],
                  .output = &output[at],
                  .blocks = static_cast<std::size_t>(blocks_in(length, cipher)),
                  .mask_after = previous.data()});
    }
  });
  return Status::ok;
}

Status run_ctr(const KeyedCipher& cipher, ConstBytes iv, ConstBytes input, MutableBytes output,
               std::uint64_t offset) {
  const std::size_t size = cipher.block_bytes;
  if (size == 0) return Status::no_key;
  if (iv.size() != size) return Status::bad_length;
  if (const Status status = check_buffers(input, output, 1); status != Status::ok) return status;

  KeyStream stream(cipher, iv, blocks_in(offset, cipher));
  const auto skipped = static_cast<std::size_t>(offset & (size - 1));
  const std::size_t head = skipped == 0 ? 0 : std::min(size - skipped, input.size());
  const auto blocks = static_cast<std::size_t>(blocks_in(input.size() - head, cipher));
  const std::size_t tail_at = head + blocks * size;
  without_traces(mode_stack_bytes(cipher, input.size()), [&] {
    if (head > 0) stream.mask_part(input.first(head), output.data(), skipped);
    stream.mask_blocks(input.data() + head, output.data() + head, blocks);
    if (tail_at < input.size()) stream.mask_part(input.subspan(tail_at), &output[tail_at], 0);
  });
  return Status::ok;
}

}  // namespace roundfold::cpu
