// The round of HPC-Long, for blocks of 129 to 512 bits.
#include "models/reference/hpc_parts.hpp"

namespace roundfold::hpc {
namespace {

// Each word after the third brings a group of steps of its own.
void mix_further_words(State& state, std::size_t words) {
  auto& [x0, x1, x2, x3, x4, x5, x6] = state.x;
  if (words >= 8) {
    x6 = (x6 + x0) ^ (x3 << 11);
    x1 += x6 >> 13;
    x6 += x5 << 7;
    x4 ^= x6;
  }
  if (words >= 7) {
    x5 = (x5 ^ x1) + (x4 << 15);
    x0 -= x5 >> 7;
    x5 ^= x3 >> 9;
    x2 ^= x5;
  }
  if (words >= 6) {
    x4 = (x4 - x2) ^ (x1 >> 10);
    x0 ^= x4 << 3;
    x4 -= x2 << 6;
    x3 += x4;
  }
  if (words >= 5) {
    x3 = (x3 ^ x2) - (x0 >> 7);
    x2 ^= x3 << 15;
    x3 ^= x1 << 5;
    x1 += x3;
  }
  if (words >= 4) {
    x2 = (x2 ^ x1) + (x0 << 13);
    x1 -= x2 >> 5;
    x2 -= x1 >> 8;
    x0 ^= x2;
  }
}

void unmix_further_words(State& state, std::size_t words) {
  auto& [x0, x1, x2, x3, x4, x5, x6] = state.x;
  if (words >= 4) {
    x0 ^= x2;
    x2 += x1 >> 8;
    x1 += x2 >> 5;
    x2 = (x2 - (x0 << 13)) ^ x1;
  }
  if (words >= 5) {
    x1 -= x3;
    x3 ^= x1 << 5;
    x2 ^= x3 << 15;
    x3 = (x3 + (x0 >> 7)) ^ x2;
  }
  if (words >= 6) {
    x3 -= x4;
    x4 += x2 << 6;
    x0 ^= x4 << 3;
    x4 = (x4 ^ (x1 >> 10)) + x2;
  }
  if (words >= 7) {
    x2 ^= x5;
    x5 ^= x3 >> 9;
    x0 += x5 >> 7;
    x5 = (x5 - (x4 << 15)) ^ x1;
  }
  if (words >= 8) {
    x4 ^= x6;
    x6 -= x5 << 7;
    x1 -= x6 >> 13;
    x6 = (x6 ^ (x3 << 11)) - x0;
  }
}

}  // namespace

State long_round(State state, std::size_t r, const Context& context) {
  const auto& [table, spice, bits] = context;
  const Word mask = last_word_mask(bits);
  Word& x0 = state.x[0];
  Word& x1 = state.x[1];
  Word& y = state.y;

  const Word u = look_up(table, x0);
  const Word v = look_up(table, x0 + 3 * r + 1);
  const Word z = u ^ v;
  x0 = (x0 ^ (v << 8)) - (z << 12);
  y = ((y + z) ^ x0) & mask;
  x1 = ((x1 + u + (z >> 5) + y) ^ (y << 13)) ^ spice[r ^ 1];
  x0 = x0 - (y >> 11) + spice[r] + (x1 << (9 + r));
  x1 += (x0 >> 3) ^ (pi + bits);
  x0 = (x0 ^ (x1 >> 4)) + spice[r ^ 2];
  x1 = ((x1 + spice[r ^ 4]) ^ (spice[r ^ 4] >> 3)) - (spice[r ^ 4] << 5);
  x0 ^= x1;

  mix_further_words(state, words_in(bits));

  x1 = (x1 ^ look_up(table, bits + 17 + 32 * r)) + (x0 << 19);
  x0 -= x1 >> 27;
  x1 ^= spice[r ^ 7];
  y = (y - x1) & mask;
  x0 += x1 & (x1 >> 5);
  x1 ^= x0 >> (x0 % 32);
  x0 ^= look_up(table, x1);
  return state;
}

State inverse_long_round(State state, std::size_t r, const Context& context) {
  const auto& [table, spice, bits] = context;
  const Word mask = last_word_mask(bits);
  Word& x0 = state.x[0];
  Word& x1 = state.x[1];
  Word& y = state.y;

  x0 ^= look_up(table, x1);
  x1 ^= x0 >> (x0 % 32);
  x0 -= x1 & (x1 >> 5);
  y = (y + x1) & mask;
  x1 ^= spice[r ^ 7];
  x0 += x1 >> 27;
  x1 = (x1 - (x0 << 19)) ^ look_up(table, bits + 17 + 32 * r);

  unmix_further_words(state, words_in(bits));

  x0 ^= x1;
  x1 = ((x1 + (spice[r ^ 4] << 5)) ^ (spice[r ^ 4] >> 3)) - spice[r ^ 4];
  x0 = (x0 - spice[r ^ 2]) ^ (x1 >> 4);
  x1 -= (x0 >> 3) ^ (pi + bits);
  x0 = x0 - (x1 << (9 + r)) - spice[r] + (y >> 11);
  const Word u = look_up(table, x0);
  const Word v = look_up(table, x0 + 3 * r + 1);
  const Word z = u ^ v;
  x1 = (x1 ^ spice[r ^ 1] ^ (y << 13)) - y - (z >> 5) - u;
  y = ((y ^ x0) - z) & mask;
  x0 = (x0 + (z << 12)) ^ (v << 8);
  return state;
}

}  // namespace roundfold::hpc
