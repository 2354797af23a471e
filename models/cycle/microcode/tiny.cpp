// Tiny. Its inner call overwrites the block with the control words, so the data is kept apart.
#include "models/cycle/microcode/names.hpp"

namespace roundfold::hpc::microcode {
namespace {

// Medium and Long use only the first of a sub-cipher's registers.
constexpr Operand own(std::size_t number) { return reg(first_cipher_register + 1 + number); }

constexpr Operand x = own(0), tiny_bits = own(1), half = own(2);
constexpr Operand control = own(3), control_count = own(4);
constexpr Operand shift = own(5), shift_step = own(6), shift_end = own(7);

Code below(Operand size, unsigned limit, const Code& body, const Code& otherwise) {
  return either(compare(size, number(limit)), Condition::negative, body, otherwise);
}

Code inner_input() {
  const auto fill = [](int stride_bits, const Code& with_word) {
    return count(q, number(0), number(8),
                 {set(t, n << stride_bits), index(t), add_index(q), set(t, table(16)), index(q),
                  set(indexed_word, t), with_word});
  };
  return below(n, 7, fill(1, {}),
               fill(2, {indexed_word ^= indexed_spice, set(indexed_spice, number(0))}));
}

Code two_more_control_words() {
  const Code step{set(u, t << 21), u += t >> 13, index(q), set(v, indexed_word),
                  v += table(16),  u ^= v,       t += u,   z ^= t};
  return {set(t, word(7)),
          set(z, t),
          count(q, number(0), number(8), step),
          index(q),
          set(indexed_word, t),
          add_index(number(1)),
          set(indexed_word, z),
          set(control_count, number(10))};
}

Code control_words(const Code& measure, const Code& medium, const Code& long_one) {
  const Code inner_words =
      below(n, 5, set(control_count, number(2)),
            below(n, 6, set(control_count, number(3)),
                  below(n, 7, set(control_count, number(6)), set(control_count, number(8)))));
  return {set(tiny_bits, n),
          inner_input(),
          inner_words,
          set(n, control_count << 6),
          measure,
          below(tiny_bits, 5, medium, long_one),
          set(n, tiny_bits),
          measure,
          when(compare(n, number(7)), Condition::not_negative, two_more_control_words())};
}

// Each control word steers a step for every shift below 64, but not 63 for five bits.
Code pace() {
  const Code doubled{shift_step += n, when(compare(n, number(5)), Condition::not_negative,
                                           when(compare(n, number(7)), Condition::negative,
                                                shift_step -= number(1)))};
  return {set(shift_step, n),
          when(compare(n, number(16)), Condition::negative, doubled),
          set(t, number(64)),
          when(compare(n, number(5)), Condition::zero, t -= number(1)),
          set(shift_end, number(0)),
          repeat_while(shift_end += shift_step, compare(shift_end, t), Condition::negative),
          set(half, n),
          half += number(1),
          set(half, half >> 1)};
}

// Leaves the bit to flip by at the bottom of u. It depends on less of the 128-bit sum with every
// step, and on the low word alone after the third.
Code flip_for_one_bit() {
  const Operand low = u, high = v;
  const Code carry{set(z, low), z &= t, z &= number(1), z += low >> 1, z += t >> 1};
  const auto shifted = [&](int distance) {
    return Code{set(t, low >> distance), t |= high << (64 - distance)};
  };
  Code code{set(low, word(0)),  low += word(1), set(high, word(1)),
            set(t, high >> 25), carry,          low += t,
            high += z >> 63,    shifted(55),    low ^= t,
            high ^= high >> 55, shifted(34),    low += t};
  for (const auto& [first, second] : {std::pair{21, 13}, {8, 5}, {3, 2}, {1, 1}}) {
    code = {code, low ^= low >> first, low += low >> second};
  }
  return code;
}

Code rotate_right(int distance) {
  return given({x &= mask, index(n)},
               undone_by({set(t, x << by_index(-distance)), set(x, x >> distance), x |= t},
                         {set(t, x >> by_index(-distance)), set(x, x << distance), x |= t}));
}

Code permute(Operand change, Operand undoing) {
  return around({}, undone_by(pick_nibble(change, x), pick_nibble(undoing, x)),
                {t &= number(15), x ^= t});
}

// The steps, for control word r.
// clang-format off
Code step() {
  const Code add_high_control = given(index(n), x += control >> by_index());
  const Code from_2{x ^= control, add_high_control, inverse(rotate_right(1))};
  const Code from_4{
      x ^= control, permute(p1_change, p1_undoing),
      when(compare(n, number(4)), Condition::not_zero, fold(x, number(3))),
      add_high_control, permute(p2_change, p2_undoing)};
  const Code from_7{
      x += control,
      given({set(t, x), t &= number(15), t += r << 4, index(t)}, x ^= table() << 4),
      rotate_right(4), fold(x, half), given(index(n), x ^= control >> by_index()),
      given(index(half), x += x << by_index(2)),
      by_low_nibble(x, x ^= indexed_pa, pa_origin),
      given(index(half), x += x << by_index())};
  const Code from_16{x += control, given(index(x), x ^= table() << 8), rotate_right(8)};

  return given({index(r), set(control, indexed_word), index(shift), set(control, control >> by_index())},
               below(n, 7, below(n, 4, from_2, from_4), below(n, 16, from_7, from_16)));
}
// clang-format on

}  // namespace

Code tiny_cipher(Program& program, const Code& measure, const Code& medium, const Code& long_one) {
  const Code prepare = program.one_way_routine(
      "Tiny's control words", {set(x, word(0)), control_words(measure, medium, long_one), pace()});
  const Code flip = program.one_way_routine("Tiny's flip of one bit", flip_for_one_bit());
  const Code steps =
      count(r, number(0), control_count, count(shift, number(0), shift_end, step(), shift_step));
  return around(prepare,
                {given(index(n), x += table(0)), below(n, 2, given(flip, x ^= u), steps),
                 given(index(n), x += table(8))},
                {x &= mask, set(word(0), x)});
}

}  // namespace roundfold::hpc::microcode
