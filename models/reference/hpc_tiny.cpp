// HPC-Tiny, for blocks of 1 to 35 bits.
#include "models/reference/hpc_parts.hpp"

namespace roundfold::hpc {
namespace {

// `x` is cut to `bits` first.
Word rotate_right(Word x, std::size_t count, std::size_t bits) {
  const Word mask = last_word_mask(bits);
  return ((x & mask) >> count | x << (bits - count)) & mask;
}

Word rotate_left(Word x, std::size_t count, std::size_t bits) {
  return rotate_right(x, bits - count, bits);
}

Word permute(Word x, const NibblePermutation& permutation) {
  return x - x % 16 + permutation[x % 16];
}

Word unpermute(Word x, const NibblePermutation& permutation) {
  return x - x % 16 + nibble_before(x, [&](Word j) { return permutation[j]; });
}

// Medium or Long, on words of Tiny's own table.
Words inner_encryption(Words words, const Table& table, const Spice& spice, std::size_t cycle) {
  words[0] += cycle;
  encrypt_cycle(words, {table, spice, 64 * words.size()});
  return words;
}

}  // namespace

Words control_words(const Context& context, std::size_t cycle) {
  const auto& [table, spice, bits] = context;
  if (bits <= 6) {
    Words words(bits <= 4 ? 2 : 3 * (bits - 4));
    for (std::size_t j = 0; j < words.size(); ++j) words[j] = table[16 + 2 * bits + j];
    return inner_encryption(words, table, spice, cycle);
  }

  Words words(8);
  for (std::size_t j = 0; j < 8; ++j) words[j] = table[16 + 4 * bits + j] ^ spice[j];
  words = inner_encryption(words, table, {}, cycle);
  Word t = words[7];
  Word parity = t;
  for (std::size_t i = 0; i < 8; ++i) {
    t += ((t << 21) + (t >> 13)) ^ (words[i] + table[16 + i]);
    parity ^= t;
  }
  words.insert(words.end(), {t, parity});
  return words;
}

Word tiny_flip(Word control_0, Word control_1) {
  __extension__ using Wide = unsigned __int128;
  Wide n = Wide{control_1} << 64 | (control_0 + control_1);
  bool add = true;
  for (const int shift : {89, 55, 34, 21, 13, 8, 5, 3, 2, 1, 1}) {
    n = add ? n + (n >> shift) : n ^ (n >> shift);
    add = !add;
  }
  return static_cast<Word>(n % 2);
}

TinyPace tiny_pace(std::size_t bits) {
  require(bits >= 2 && bits <= 35, "HPC-Tiny takes steps on 2 to 35 bits");
  if (bits == 5) return {9, 7};
  if (bits == 6) return {11, 6};
  const std::size_t shift = bits <= 15 ? 2 * bits : bits;
  return {shift, (64 + shift - 1) / shift};
}

Word tiny_step(Word x, Word t, std::size_t i, const Context& context) {
  const auto& [table, spice, bits] = context;
  const Word mask = last_word_mask(bits);
  if (bits <= 3) return rotate_left((x ^ t) + (t >> bits), 1, bits);
  if (bits <= 6) {
    x = permute(x ^ t, p1) & mask;
    if (bits > 4) x ^= x >> 3;
    return permute(x + (t >> bits), p2) & mask;
  }

  x += t;
  if (bits >= 16) return rotate_right(x ^ (look_up(table, x) << 8), 8, bits);

  const std::size_t half = (bits + 1) / 2;
  x = rotate_right(x ^ (table[16 * i + x % 16] << 4), 4, bits);
  x ^= (x >> half) ^ (t >> bits);
  x += x << (half + 2);
  x ^= pa[x % 16];
  return (x + (x << half)) & mask;
}

Word inverse_tiny_step(Word x, Word t, std::size_t i, const Context& context) {
  const auto& [table, spice, bits] = context;
  const Word mask = last_word_mask(bits);
  if (bits <= 3) return ((rotate_right(x, 1, bits) - (t >> bits)) ^ t) & mask;
  if (bits <= 6) {
    x = (unpermute(x, p2) - (t >> bits)) & mask;
    if (bits > 4) x = undo_shifted_xor(x, 3);
    return (unpermute(x, p1) ^ t) & mask;
  }

  if (bits >= 16) {
    x = rotate_left(x, 8, bits);
    return ((x ^ (look_up(table, x) << 8)) - t) & mask;
  }

  const std::size_t half = (bits + 1) / 2;
  x = undo_shifted_add(x, half);
  x ^= pa[nibble_before(x, [](Word j) { return j ^ pa[j]; })];
  x = undo_shifted_add(x, half + 2);
  x = undo_shifted_xor((x ^ (t >> bits)) & mask, half);
  x = rotate_left(x, 4, bits);
  return ((x ^ (table[16 * i + x % 16] << 4)) - t) & mask;
}

Word encrypt_tiny(Word x, const Context& context, std::size_t cycle) {
  const Words control = control_words(context, cycle);
  if (context.bits == 1) return x ^ tiny_flip(control[0], control[1]);
  const auto [shift, steps] = tiny_pace(context.bits);
  for (std::size_t i = 0; i < control.size(); ++i) {
    for (std::size_t k = 0; k < steps; ++k) x = tiny_step(x, control[i] >> (k * shift), i, context);
  }
  return x;
}

Word decrypt_tiny(Word x, const Context& context, std::size_t cycle) {
  const Words control = control_words(context, cycle);
  if (context.bits == 1) return x ^ tiny_flip(control[0], control[1]);
  const auto [shift, steps] = tiny_pace(context.bits);
  for (std::size_t i = control.size(); i-- > 0;) {
    for (std::size_t k = steps; k-- > 0;) {
      x = inverse_tiny_step(x, control[i] >> (k * shift), i, context);
    }
  }
  return x;
}

}  // namespace roundfold::hpc
