// The round of HPC-Medium, for blocks of 65 to 128 bits.
#include "models/reference/hpc_parts.hpp"

namespace roundfold::hpc {

State medium_round(State state, std::size_t r, const Context& context) {
  const auto& [table, spice, bits] = context;
  const Word mask = last_word_mask(bits);
  Word& x = state.x[0];
  Word& y = state.y;

  const Word first = look_up(table, x);
  x ^= first << 8;
  y = ((y + first) ^ x) & mask;
  x = ((x - (y >> 11)) ^ (y << 2)) - spice[r ^ 4];
  x += (x << 32) ^ (pi + bits);
  x ^= x >> 17;
  x ^= x >> 34;
  x = ((x ^ spice[r]) + (spice[r] << 5)) ^ (spice[r] >> 4);
  y = (y + (spice[r] >> 4)) & mask;
  x += x << (22 + x % 32);
  x = (x ^ (x >> 23)) - spice[r ^ 7];

  const Word u = look_up(table, x);
  const Word v = look_up(table, x + 3 * r + 1);
  const Word z = u ^ v;
  x = ((x ^ (v << 8)) - (z << 12)) ^ without_low_byte(z);
  y = ((y ^ u) + (z >> 5) + x) & mask;
  x = ((x + (y << 3)) ^ spice[r ^ 2]) + look_up(table, bits + 16 + r);
  x = ((x + (x << 22)) ^ (y >> 4)) + spice[r ^ 1];
  x ^= x >> (33 + r);
  return state;
}

State inverse_medium_round(State state, std::size_t r, const Context& context) {
  const auto& [table, spice, bits] = context;
  const Word mask = last_word_mask(bits);
  Word& x = state.x[0];
  Word& y = state.y;

  x = undo_shifted_xor(x, 33 + r);
  x = undo_shifted_add((x - spice[r ^ 1]) ^ (y >> 4), 22);
  x = ((x - look_up(table, bits + 16 + r)) ^ spice[r ^ 2]) - (y << 3);
  const Word u = look_up(table, x);
  const Word v = look_up(table, x + 3 * r + 1);
  const Word z = u ^ v;
  y = ((y - x - (z >> 5)) ^ u) & mask;
  x = ((x ^ without_low_byte(z)) + (z << 12)) ^ (v << 8);

  x = undo_shifted_xor(x + spice[r ^ 7], 23);
  x = undo_shifted_add(x, 22 + x % 32);
  y = (y - (spice[r] >> 4)) & mask;
  x = ((x ^ (spice[r] >> 4)) - (spice[r] << 5)) ^ spice[r];
  x ^= x >> 17;  // undoes the shifts by 17 and 34 together
  x -= ((x - (pi + bits)) << 32) ^ (pi + bits);
  x = ((x + spice[r ^ 4]) ^ (y << 2)) + (y >> 11);
  const Word first = look_up(table, x);
  y = ((y ^ x) - first) & mask;
  x ^= first << 8;
  return state;
}

}  // namespace roundfold::hpc
