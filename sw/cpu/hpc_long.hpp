// HPC-Long, for blocks of 129 to 512 bits. Steps are regrouped to let whatever is ready early
// combine first.
#pragma once

#include "sw/cpu/hpc_context.hpp"

namespace roundfold::cpu {

template <typename Context>
class HpcLong {
 public:
  using Word = typename Context::Word;
  using Block = std::array<Word, 8>;

  static void run(Block& block, const Context& context) {
    // Copies, which can stay in registers although the last word's place is not a constant.
    Block x = block;
    Word y = block[context.words() - 1];
    if constexpr (Context::decrypt) {
      Context::each_round([&](std::size_t r) { inverse_round(x, y, r, context); });
    } else {
      Word index = x[0];
      Context::each_round([&](std::size_t r) { index = round(x, y, index, r, context); });
    }
    block = x;
    block[context.words() - 1] = y;
  }

 private:
  static Word round_key(std::size_t r, const Context& context) {
    return context.table[(context.bits() + 17 + 32 * r) % 256];
  }

  // `index` has the low byte of the first word. So has the result, for the next round.
  static Word round(Block& x, Word& y, Word index, std::size_t r, const Context& context) {
    const auto& spice = context.spice;
    const LookUp words(context.table, index);
    const Word u = words[0];
    const Word v = words[3 * r + 1];
    const Word z = u ^ v;
    const Word raised = settled(z << 12);
    x[0] = (x[0] ^ (v << 8)) - raised;
    y = context.cut(settled(y + z) ^ x[0]);
    x[1] = (settled(x[1] + u + (z >> 5)) + y) ^ settled((y << 13) ^ spice[r ^ 1]);
    x[0] = settled(x[0] + spice[r] - (y >> 11)) + (x[1] << (9 + r));
    x[1] = x[1] + ((x[0] >> 3) ^ (hpc_pi + context.bits()));
    x[0] = (x[0] ^ (x[1] >> 4)) + spice[r ^ 2];
    const Word low_spice = settled(spice[r ^ 4] >> 3);
    const Word high_spice = settled(spice[r ^ 4] << 5);
    x[1] = ((x[1] + spice[r ^ 4]) ^ low_spice) - high_spice;
    x[0] = x[0] ^ x[1];

    mix_further_words(x, context.words());

    const Word keyed = x[1] ^ round_key(r, context);
    x[1] = keyed + (x[0] << 19);
    x[0] = x[0] - (x[1] >> 27);
    x[1] = x[1] ^ spice[r ^ 7];
    y = y - x[1];
    // The low 19 bits of x[1] are known early, and the shift depends on no others.
    const Word early = Context::is_lone ? keyed ^ spice[r ^ 7] : x[1];
    const Word shift = (x[0] + settled(early & (early >> 5))) & 31;
    x[0] = x[0] + (x[1] & (x[1] >> 5));
    x[1] = x[1] ^ (x[0] >> shift);
    if constexpr (Context::is_lone) {
      // The next round starts with another look-up, which a table of bytes lets begin sooner.
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(context.table + hpc_low_bytes_at);
      index = (x[0] & 255) ^ bytes[x[1].value % 256];
    }
    x[0] = x[0] ^ LookUp(context.table, x[1])[0];
    return Context::is_lone ? index : x[0];
  }

  static void inverse_round(Block& x, Word& y, std::size_t r, const Context& context) {
    const auto& spice = context.spice;
    x[0] = x[0] ^ LookUp(context.table, x[1])[0];
    x[1] = x[1] ^ (x[0] >> (x[0] & 31));
    x[0] = x[0] - (x[1] & (x[1] >> 5));
    y = context.cut(y + x[1]);
    x[1] = x[1] ^ spice[r ^ 7];
    x[0] = x[0] + (x[1] >> 27);
    x[1] = (x[1] - (x[0] << 19)) ^ round_key(r, context);

    unmix_further_words(x, context.words());

    x[0] = x[0] ^ x[1];
    x[1] = ((x[1] + (spice[r ^ 4] << 5)) ^ (spice[r ^ 4] >> 3)) - spice[r ^ 4];
    x[0] = (x[0] - spice[r ^ 2]) ^ (x[1] >> 4);
    x[1] = x[1] - ((x[0] >> 3) ^ (hpc_pi + context.bits()));
    x[0] = x[0] + settled((y >> 11) - spice[r]);
    // The shifted word cannot reach the low byte, so the look-up need not wait for it.
    const LookUp words(context.table, x[0]);
    x[0] = x[0] - (x[1] << (9 + r));
    const Word u = words[0];
    const Word v = words[3 * r + 1];
    const Word z = u ^ v;
    x[1] = settled((x[1] ^ spice[r ^ 1] ^ (y << 13)) - y - u) - (z >> 5);
    y = (y ^ x[0]) - z;
    x[0] = (x[0] + (z << 12)) ^ (v << 8);
  }

  static void mix_further_words(Block& x, std::size_t words) {
    if (words >= 8) {
      x[6] = (x[6] + x[0]) ^ (x[3] << 11);
      x[1] = x[1] + (x[6] >> 13);
      x[6] = x[6] + (x[5] << 7);
      x[4] = x[4] ^ x[6];
      x[1] = settled(x[1]);
    }
    if (words >= 7) {
      x[5] = (x[5] ^ x[1]) + (x[4] << 15);
      x[0] = x[0] - (x[5] >> 7);
      x[2] = settled(x[2] ^ (x[3] >> 9)) ^ x[5];
      x[5] = x[5] ^ (x[3] >> 9);
    }
    if (words >= 6) {
      x[4] = (x[4] - x[2]) ^ settled(x[1] >> 10);
      x[0] = x[0] ^ (settled(x[4]) << 3);
      x[4] = x[4] - (x[2] << 6);
      x[3] = x[3] + x[4];
    }
    if (words >= 5) {
      x[3] = (x[3] ^ x[2]) - (x[0] >> 7);
      x[2] = x[2] ^ (x[3] << 15);
      x[3] = x[3] ^ settled(x[1] << 5);
      x[1] = x[1] + x[3];
    }
    if (words >= 4) {
      x[2] = (x[2] ^ x[1]) + (x[0] << 13);
      x[1] = x[1] - (x[2] >> 5);
      x[2] = x[2] - (x[1] >> 8);
      x[0] = x[0] ^ x[2];
    }
  }

  static void unmix_further_words(Block& x, std::size_t words) {
    if (words >= 4) {
      x[0] = x[0] ^ x[2];
      x[2] = x[2] + (x[1] >> 8);
      x[1] = x[1] + (x[2] >> 5);
      x[2] = (x[2] - (x[0] << 13)) ^ x[1];
    }
    if (words >= 5) {
      x[1] = x[1] - x[3];
      x[3] = x[3] ^ (x[1] << 5);
      x[2] = x[2] ^ (x[3] << 15);
      x[3] = (x[3] + (x[0] >> 7)) ^ x[2];
    }
    if (words >= 6) {
      x[3] = x[3] - x[4];
      x[4] = x[4] + (x[2] << 6);
      x[0] = x[0] ^ (x[4] << 3);
      x[4] = (x[4] ^ (x[1] >> 10)) + x[2];
    }
    if (words >= 7) {
      x[2] = x[2] ^ x[5];
      x[5] = x[5] ^ (x[3] >> 9);
      x[0] = x[0] + (x[5] >> 7);
      x[5] = (x[5] - (x[4] << 15)) ^ x[1];
    }
    if (words >= 8) {
      x[4] = x[4] ^ x[6];
      x[6] = x[6] - (x[5] << 7);
      x[1] = x[1] - (x[6] >> 13);
      x[6] = (x[6] ^ (x[3] << 11)) - x[0];
    }
  }
};

}  // namespace roundfold::cpu
