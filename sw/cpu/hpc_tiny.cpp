// HPC-Tiny, for blocks of 1 to 35 bits. Blocks that have the same spice share their control words.
#include <array>
#include <tuple>

#include "sw/cpu/byte_order.hpp"
#include "sw/cpu/hpc_kernels.hpp"

namespace roundfold::cpu {
namespace {

using Word = std::uint64_t;

// The low four bits of entry j are what j becomes, and the rest is xored into the bits above.
using NibbleMap = std::array<std::uint16_t, 16>;

constexpr NibbleMap p1{11, 12, 7, 14, 9, 1, 13, 0, 5, 8, 10, 6, 15, 4, 2, 3};
constexpr NibbleMap p2{3, 4, 12, 9, 0, 15, 13, 10, 8, 6, 5, 1, 14, 7, 11, 2};
constexpr NibbleMap pieces_of_pi{0x08D3, 0x7344, 0x31D0, 0x6C89, 0x1377, 0x0C6C, 0x50DD, 0xFB1B,
                                 0x7E96, 0x3D7E, 0xB658, 0x59B5, 0x38EF, 0xBC2A, 0xA991, 0x8032};

template <const NibbleMap& Map, bool Inverse = false>
Word map_nibble(Word x) {
  static constexpr NibbleMap differences = [] {
    NibbleMap table{};
    for (std::uint16_t j = 0; j < 16; ++j) table[Inverse ? Map[j] % 16 : j] = Map[j] ^ j;
    return table;
  }();
  return x ^ differences[x % 16];
}

class Tiny {
 public:
  explicit Tiny(const HpcCall& call) : call_(call) {}

  // Makes the control words for the spice that is `count` after the call's.
  void steer(Word count) {
    Bytes spice = call_.spice;
    store_little_endian(load_little_endian(spice.data()) + count, spice.data());
    if (bits_ <= 6) {
      control_count_ = bits_ <= 4 ? 2 : 3 * (bits_ - 4);
      return encrypt_table_words(16 + 2 * bits_, {}, spice);
    }

    control_count_ = 8;
    encrypt_table_words(16 + 4 * bits_, spice, {});
    Word t = control_[7];
    Word parity = t;
    for (std::size_t i = 0; i < 8; ++i) {
      t += ((t << 21) + (t >> 13)) ^ (control_[i] + table_[16 + i]);
      parity ^= t;
    }
    control_[control_count_++] = t;
    control_[control_count_++] = parity;
  }

  [[nodiscard]] Word encrypt(Word x) const {
    x = (x + table_[bits_] + call_.cycle) & mask_;
    if (bits_ == 1) return (x + flip() + table_[bits_ + 8]) & mask_;
    for (std::size_t i = 0; i < control_count_; ++i) {
      for (std::size_t k = 0; k < steps_; ++k) x = step(x, control_[i] >> (k * shift_), i);
    }
    return (x + table_[bits_ + 8]) & mask_;
  }

  [[nodiscard]] Word decrypt(Word x) const {
    if (bits_ == 1) return encrypt(x);
    x = (x - table_[bits_ + 8]) & mask_;
    for (std::size_t i = control_count_; i-- > 0;) {
      for (std::size_t k = steps_; k-- > 0;) x = inverse_step(x, control_[i] >> (k * shift_), i);
    }
    return (x - table_[bits_] - call_.cycle) & mask_;
  }

 private:
  using Bytes = std::array<std::uint8_t, 64>;

  // By Medium or Long, with Tiny's own table.
  void encrypt_table_words(std::size_t first, Bytes block, const Bytes& spice) {
    for (std::size_t j = 0; j < control_count_; ++j) {
      store_little_endian(load_little_endian(&block[8 * j]) ^ table_[first + j], &block[8 * j]);
    }
    const std::size_t bits = 64 * control_count_;
    const HpcBlockKernel kernel = hpc_block_kernel(bits, false);
    std::ignore = kernel(table_, spice.data(), block.data(), bits, block.data(), call_.cycle);
    for (std::size_t j = 0; j < control_count_; ++j)
      control_[j] = load_little_endian(&block[8 * j]);
  }

  // Folds a number of two words into one bit.
  [[nodiscard]] Word flip() const {
    Word high = control_[1];
    Word low = control_[0] + control_[1];
    const auto add_shifted = [&](int shift) {
      const Word addend = shift >= 64 ? high >> (shift - 64) : low >> shift | high << (64 - shift);
      low += addend;
      high += (shift >= 64 ? 0 : high >> shift) + (low < addend ? 1 : 0);
    };
    add_shifted(89);
    for (const auto& [first, second] : {std::array{55, 34}, {21, 13}, {8, 5}, {3, 2}, {1, 1}}) {
      low ^= low >> first | high << (64 - first);
      high ^= high >> first;
      add_shifted(second);
    }
    return low % 2;
  }

  [[nodiscard]] Word rotate_right(Word x, std::size_t count) const {
    return ((x & mask_) >> count | x << (bits_ - count)) & mask_;
  }

  [[nodiscard]] Word step(Word x, Word t, std::size_t i) const {
    if (bits_ >= 16) return rotate_right((x + t) ^ (table_[(x + t) % 256] << 8), 8);
    if (bits_ >= 7) {
      x = rotate_right((x + t) ^ (table_[16 * i + (x + t) % 16] << 4), 4);
      x ^= (x >> half_) ^ (t >> bits_);
      x = map_nibble<pieces_of_pi>(x + (x << (half_ + 2)));
      return (x + (x << half_)) & mask_;
    }
    if (bits_ <= 3) return rotate_right((x ^ t) + (t >> bits_), bits_ - 1);
    x = map_nibble<p1>(x ^ t) & mask_;
    if (bits_ > 4) x ^= x >> 3;
    return map_nibble<p2>(x + (t >> bits_)) & mask_;
  }

  [[nodiscard]] Word inverse_step(Word x, Word t, std::size_t i) const {
    if (bits_ >= 16) {
      x = rotate_right(x, bits_ - 8);
      return (x ^ (table_[x % 256] << 8)) - t;
    }
    if (bits_ >= 7) {
      x = map_nibble<pieces_of_pi, true>(x - (x << half_));
      x = ((x - (x << (half_ + 2))) ^ (t >> bits_)) & mask_;
      x = rotate_right(x ^ (x >> half_), bits_ - 4);
      return (x ^ (table_[16 * i + x % 16] << 4)) - t;
    }
    if (bits_ <= 3) return (rotate_right(x, 1) - (t >> bits_)) ^ t;
    x = (map_nibble<p2, true>(x) - (t >> bits_)) & mask_;
    if (bits_ > 4) x ^= x >> 3;
    return map_nibble<p1, true>(x) ^ t;
  }

  [[nodiscard]] std::size_t shift_for_each_step() const {
    if (bits_ == 5 || bits_ == 6) return 2 * bits_ - 1;
    return bits_ <= 15 ? 2 * bits_ : bits_;
  }

  const HpcCall& call_;
  const Word* table_ = call_.table;
  std::size_t bits_ = call_.bits;
  std::size_t half_ = (bits_ + 1) / 2;
  Word mask_ = (Word{1} << bits_) - 1;
  std::size_t shift_ = shift_for_each_step();
  std::size_t steps_ = bits_ == 5 ? 7 : (63 + shift_) / shift_;

  std::array<Word, 10> control_{};
  std::size_t control_count_ = 0;
};

}  // namespace

void hpc_tiny(const HpcCall& call) {
  const std::size_t bytes = (call.bits + 7) / 8;
  Tiny tiny(call);
  for (std::size_t i = 0; i < call.blocks; ++i) {
    if (i == 0 || call.counter_step != 0) tiny.steer(i);
    const Word x = load_little_endian(call.input + i * bytes, bytes);
    store_little_endian(call.decrypt ? tiny.decrypt(x) : tiny.encrypt(x), call.output + i * bytes,
                        bytes);
  }
}

}  // namespace roundfold::cpu
