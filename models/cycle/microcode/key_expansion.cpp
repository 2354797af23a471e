// The key expansion, for a key of one chunk.
#include "models/cycle/microcode/names.hpp"

namespace roundfold::hpc::microcode {
namespace {

// No block is in the engine, so the spice's registers are free.
constexpr Operand a = reg(0), b = reg(1), c = reg(2), d = reg(3);
constexpr Operand e = reg(4), f = reg(5), g = reg(6), h = reg(7);

// Leaves the first three words of the table in a, b and c.
Code first_words(Operand sub_cipher) {
  const Code multiply_step{when(test(u, number(1)), Condition::not_zero, b += t), set(t, t << 1)};
  return {set(a, pi_word),
          a += sub_cipher,

          set(b, number(0)),
          set(t, e_word),
          set(u, n),
          repeat_while(multiply_step, set(u, u >> 1), Condition::not_zero),

          index(sub_cipher),
          set(c, rho_word << by_index()),
          index(sub_cipher, 63),
          c |= rho_word >> by_index(1)};
}

Code fill_step(Operand target) {
  const Code absorb{index(q), bank(number(0)), set(t, table()),
                    t ^= a,   bank(target),    set(table(), t)};
  const Code next_word{set(t, rotated_right(a, 23)), t ^= b, t += c};
  return {absorb, next_word, set(a, b), set(b, c), set(c, t)};
}

// Word q, in pass r.
Code stir_step(Revision revision) {
  // An idle instruction keeps the two revisions' programs in step.
  const Code repair = revision == Revision::v1999 ? c += table() : test(c, table());
  // clang-format off
  return {index(q), repair, set(t, table()), t ^= table(83), index(a), t += table(), a ^= t,
          b += a, d ^= c, f -= e, h ^= g,
          d += a >> 13, e ^= b << 11, index(b), f ^= d << by_low_index(),
          g += c >> 17, set(t, d), t += e, h |= t, c -= f,
          set(t, g), t ^= q, a -= t,
          set(t, f), t += pi_word, b ^= t,
          index(r), c += h >> by_index(), c ^= b,
          e -= d, g ^= f, a += h,
          index(q), set(table(), c), table() += g};
  // clang-format on
}

}  // namespace

Code key_expansion(Operand sub_cipher, Operand target, Revision revision) {
  return {first_words(sub_cipher), count(q, number(0), number(256), fill_step(target)),
          count(q, number(0), number(8), {index(q), set(indexed_spice, table(248))}),
          count(r, number(0), number(3), count(q, number(0), number(256), stir_step(revision)))};
}

}  // namespace roundfold::hpc::microcode
