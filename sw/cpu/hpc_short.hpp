// HPC-Short, for blocks of 36 to 64 bits. Bits above the block are cut only before a right shift,
// since nothing else brings them back into it.
#pragma once

#include "sw/cpu/hpc_context.hpp"

namespace roundfold::cpu {

// Each step adds entry j, less j, to a word whose low four bits are j.
inline constexpr std::array<std::uint64_t, 16> hpc_digits_of_e{
    0xB7E151628AED2A6A, 0xBF7158809CF4F3C7, 0x62E7160F38B4DA56, 0xA784D9045190CFEF,
    0x324E7738926CFBE5, 0xF4BF8D8D8C31D763, 0xDA06C80ABB1185EB, 0x4F7C7B5757F59584,
    0x90CFD47D7C19BB42, 0x158D9554F7B46BCE, 0x8A9A276BCFBFA1C8, 0xE5AB6ADD835FD1A0,
    0x86D1BF275B9B241D, 0xF0D3D37BE67008E1, 0x0FF8EC6D31BEB5CC, 0xEB64749A47DFDFB9};

template <typename Context>
class HpcShort {
 public:
  using Word = typename Context::Word;
  using Block = std::array<Word, 1>;

  static void run(Block& block, const Context& context) {
    const HpcShort cipher(context);
    Word x = block[0];
    Context::each_round([&](std::size_t r) {
      x = Context::decrypt ? cipher.inverse_round(x, r) : cipher.round(x, r);
    });
    block[0] = x;
  }

 private:
  // By the low four bits before the addition, or for decryption after it.
  static constexpr auto addends = [] {
    std::array<std::uint64_t, 16> table{};
    for (std::size_t j = 0; j < 16; ++j) {
      table[Context::decrypt ? hpc_digits_of_e[j] % 16 : j] = hpc_digits_of_e[j] - j;
    }
    return table;
  }();

  explicit HpcShort(const Context& context) : context_(context), spice_(context.spice) {}

  [[nodiscard]] Word above_gap(Word word) const { return (word >> gap_) & ~std::uint64_t{0xFF}; }

  [[nodiscard]] Word second_look_up(Word x, std::size_t r) const {
    const LookUp words(context_.table, x);
    const Word spiced = words[0] ^ spice_[r ^ 4];
    return words[3 * r + 1] + ((spiced >> 23) ^ (spiced << 41));
  }

  [[nodiscard]] Word round(Word x, std::size_t r) const {
    const Word u = LookUp(context_.table, x)[0] + spice_[r];
    x = (x + (u << 8)) ^ above_gap(u);
    x = (x + (x << (half_ + r))) ^ spice_[r ^ 7];
    x = context_.cut(x + settled((spice_[r ^ 7] >> 13) - (spice_[r ^ 7] >> (gap_ + r))));
    x = x ^ (x >> half_);

    const Word v = second_look_up(x, r);
    x = (x ^ (v << 8)) - above_gap(v);
    const Word z = spice_[r ^ 1] ^ (hpc_pi + context_.bits());
    x = settled(x + (z << 3)) - (x << half_);
    x = context_.cut((x ^ (z >> (gap_ + 2))) - z);
    x = x ^ (x >> quarter_);

    x = (x + LookUp(addends.data(), x & 15)[0]) ^ (spice_[r ^ 2] >> (gap_ + 4));
    x = context_.cut(settled(x + spice_[r ^ 2]) + ((x << third_) << (x & 15)));
    return x ^ (x >> half_);
  }

  [[nodiscard]] Word inverse_round(Word x, std::size_t r) const {
    x = (x ^ (x >> half_)) - spice_[r ^ 2];
    x = undo_shifted_add(x, (x & 15) + third_) ^ (spice_[r ^ 2] >> (gap_ + 4));
    x = context_.cut(x - LookUp(addends.data(), x & 15)[0]);

    x = x ^ (x >> quarter_);
    x = x ^ (x >> (2 * quarter_));
    const Word z = spice_[r ^ 1] ^ (hpc_pi + context_.bits());
    x = ((x + z) ^ (z >> (gap_ + 2))) - (z << 3);
    const Word v = second_look_up(x, r);
    x = context_.cut((x + (x << half_) + above_gap(v)) ^ (v << 8));

    x = (x ^ (x >> half_)) - settled((spice_[r ^ 7] >> 13) - (spice_[r ^ 7] >> (gap_ + r)));
    x = x ^ spice_[r ^ 7];
    const Word u = LookUp(context_.table, x)[0] + spice_[r];
    return context_.cut(((x - (x << (half_ + r))) ^ above_gap(u)) - (u << 8));
  }

  const Context& context_;
  const typename Context::Spice& spice_;
  std::size_t half_ = (context_.bits() + 1) / 2;
  std::size_t quarter_ = (half_ + 1) / 2;
  std::size_t third_ = (context_.bits() + quarter_) / 4 + 2;
  std::size_t gap_ = 64 - context_.bits();
};

}  // namespace roundfold::cpu
