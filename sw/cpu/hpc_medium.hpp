// HPC-Medium, for blocks of 65 to 128 bits. A block's time is the length of the chain of steps
// through `x`, so they are regrouped to let whatever is ready early combine first.
#pragma once

#include "sw/cpu/hpc_context.hpp"

namespace roundfold::cpu {

template <typename Context>
class HpcMedium {
 public:
  using Word = typename Context::Word;
  using Block = std::array<Word, 2>;

  static void run(Block& block, const Context& context) {
    Context::each_round([&](std::size_t r) {
      (Context::decrypt ? inverse_round : round)(block[0], block[1], r, context);
    });
  }

 private:
  static constexpr std::uint64_t above_low_byte = ~std::uint64_t{0xFF};

  static Word shifted_word(const LookUp<Word>& words) {
    return Context::is_lone ? words[hpc_shifted_words_at] : words[0] << 8;
  }

  // The round's key, as it comes out of the step that adds a shift by 22.
  static Word spread_key(std::size_t r, const Context& context) {
    if (Context::fixed_bits == hpc_medium_bits) return context.table[hpc_spread_keys_at + r];
    const std::uint64_t key = context.after_size(16 + r);
    return settled(Word(key + (key << 22)));
  }

  // A lone block need not wait for the subtraction, since the table can be moved instead.
  static LookUp<Word> words_at_difference(Word x, Word spice, const Context& context) {
    if constexpr (Context::is_lone) {
      const std::uint64_t* moved = context.table + -spice.value % 256;
      asm("" : "+r"(moved));  // or the compiler would add to the index after all
      return {moved, x};
    }
    return {context.table, x - spice};
  }

  static void round(Word& x, Word& y, std::size_t r, const Context& context) {
    const auto& spice = context.spice;
    const LookUp first(context.table, x);
    x = x ^ shifted_word(first);
    y = context.cut((y + first[0]) ^ x);
    x = settled(x - (y >> 11));
    x = (x ^ (settled(y) << 2)) - spice[r ^ 4];
    x = x + ((x << 32) ^ (hpc_pi + context.bits()));

    // The shifts by 17 and then by 34, side by side.
    const Word low_spice = spice[r] >> 4;
    const Word by_34 = settled(x >> 34);
    const Word by_51 = settled(x >> 51);
    const Word by_17 = settled(x >> 17);
    x = settled(x ^ spice[r]);
    const Word far = settled(by_34 ^ by_51);
    x = settled(x ^ by_17) ^ far;

    // The addition leaves alone the five bits that choose the shift.
    Word shift = settled(x ^ low_spice);
    x = settled(x + (spice[r] << 5));
    shift = settled(shift & 31);
    x = settled(x ^ low_spice);
    x = settled(x) + (x << settled(shift + 22));
    y = settled(y + low_spice);
    x = x ^ (x >> 23);

    const LookUp words = words_at_difference(x, spice[r ^ 7], context);
    x = x - spice[r ^ 7];
    const Word u = words[0];
    const Word v = words[3 * r + 1];
    const Word z = u ^ v;
    x = ((x ^ (v << 8)) - (z << 12)) ^ (z & above_low_byte);
    const Word y_less_x = settled((y ^ u) + (z >> 5));
    y = context.cut(y_less_x + x);
    // Where nothing is cut from y, x need not wait for it.
    constexpr bool ahead_of_y = Context::is_lone && Context::fixed_bits != 0;
    x = ahead_of_y ? settled(x + (y_less_x << 3)) + settled(x << 3) : x + (y << 3);
    x = x ^ spice[r ^ 2];

    x = settled(x + spread_key(r, context)) + (x << 22);
    x = settled(settled(x) ^ (y >> 4)) + spice[r ^ 1];
    x = settled(x) ^ (x >> (33 + r));
  }

  static void inverse_round(Word& x, Word& y, std::size_t r, const Context& context) {
    const auto& spice = context.spice;
    x = ((x ^ (x >> (33 + r))) - spice[r ^ 1]) ^ (y >> 4);
    x = settled(x - context.after_size(16 + r)) - settled((x << 22) - (x << 44));
    x = (x ^ spice[r ^ 2]) - (y << 3);

    const LookUp words(context.table, x);
    const Word u = words[0];
    const Word v = words[3 * r + 1];
    const Word z = u ^ v;
    y = context.cut(((y - x - (z >> 5)) ^ u) - (spice[r] >> 4));
    x = (((x ^ (z & above_low_byte)) + (z << 12)) ^ (v << 8)) + spice[r ^ 7];

    x = settled(x ^ (x >> 23)) ^ (x >> 46);
    x = undo_shifted_add(x, (x & 31) + 22);
    x = ((x ^ (spice[r] >> 4)) - (spice[r] << 5)) ^ spice[r];
    x = x ^ (x >> 17);
    const Word size = hpc_pi + context.bits();
    x = settled(x + spice[r ^ 4]) - (((x - size) << 32) ^ size);
    x = (x ^ (y << 2)) + (y >> 11);
    const LookUp first(context.table, x);
    y = context.cut((y ^ x) - first[0]);
    x = x ^ shifted_word(first);
  }
};

}  // namespace roundfold::cpu
