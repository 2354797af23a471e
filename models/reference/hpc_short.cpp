// The round of HPC-Short, for blocks of 36 to 64 bits. Carries and left shifts never bring the bits
// above the block back into it, so they are cut only before a right shift.
#include <bit>

#include "models/reference/hpc_parts.hpp"

namespace roundfold::hpc {
namespace {

struct Shifts {
  explicit Shifts(std::size_t bits)
      : half((bits + 1) / 2),
        quarter((half + 1) / 2),
        third((bits + quarter) / 4 + 2),
        gap(64 - bits) {}

  std::size_t half;
  std::size_t quarter;
  std::size_t third;
  std::size_t gap;
};

Word second_look_up(Word x, std::size_t r, const Context& context) {
  const auto& [table, spice, bits] = context;
  return look_up(table, x + 3 * r + 1) + std::rotr(look_up(table, x) ^ spice[r ^ 4], 23);
}

}  // namespace

Word short_round(Word x, std::size_t r, const Context& context) {
  const auto& [table, spice, bits] = context;
  const auto [half, quarter, third, gap] = Shifts(bits);
  const Word mask = last_word_mask(bits);

  const Word u = look_up(table, x) + spice[r];
  x = (x + (u << 8)) ^ without_low_byte(u >> gap);
  x += x << (half + r);
  x = ((x ^ spice[r ^ 7]) - (spice[r ^ 7] >> (gap + r)) + (spice[r ^ 7] >> 13)) & mask;
  x ^= x >> half;

  const Word v = second_look_up(x, r, context);
  x = (x ^ (v << 8)) - without_low_byte(v >> gap);
  x -= x << half;
  const Word z = spice[r ^ 1] ^ (pi + bits);
  x = (((x + (z << 3)) ^ (z >> (gap + 2))) - z) & mask;
  x ^= x >> quarter;

  x += pb[x % 16];
  x ^= spice[r ^ 2] >> (gap + 4);
  x = (x + (x << (third + x % 16)) + spice[r ^ 2]) & mask;
  return x ^ (x >> half);
}

Word inverse_short_round(Word x, std::size_t r, const Context& context) {
  const auto& [table, spice, bits] = context;
  const auto [half, quarter, third, gap] = Shifts(bits);
  const Word mask = last_word_mask(bits);

  x = undo_shifted_xor(x, half) - spice[r ^ 2];
  x = undo_shifted_add(x, third + x % 16);
  x ^= spice[r ^ 2] >> (gap + 4);
  x -= pb[nibble_before(x, [](Word j) { return j + pb[j]; })];

  x = undo_shifted_xor(x & mask, quarter);
  const Word z = spice[r ^ 1] ^ (pi + bits);
  x = ((x + z) ^ (z >> (gap + 2))) - (z << 3);
  x += x << half;
  const Word v = second_look_up(x, r, context);
  x = (x + without_low_byte(v >> gap)) ^ (v << 8);

  x = undo_shifted_xor(x & mask, half);
  x = (x - (spice[r ^ 7] >> 13) + (spice[r ^ 7] >> (gap + r))) ^ spice[r ^ 7];
  x = undo_shifted_add(x, half + r);
  const Word u = look_up(table, x) + spice[r];
  return ((x ^ without_low_byte(u >> gap)) - (u << 8)) & mask;
}

}  // namespace roundfold::hpc
