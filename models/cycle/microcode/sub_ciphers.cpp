// Short, Medium, Long and Extended, step for step as they are specified.
#include "models/cycle/microcode/names.hpp"

namespace roundfold::hpc::microcode {
namespace {

constexpr Operand x0 = word(0), x1 = word(1), x2 = word(2), x3 = word(3);
constexpr Operand x4 = word(4), x5 = word(5), x6 = word(6);
constexpr Operand s = indexed_spice;

constexpr Operand own(std::size_t number) { return reg(first_cipher_register + number); }

// 3 r, in a round.
constexpr Operand stride = own(0);

Code rounds(const Code& round) {
  return count(r, number(0), number(8), given({set(stride, r), stride += r << 1}, round));
}

// Within `body`, s is the spice's word r ^ flip.
Code with_spice(std::uint8_t flip, const Code& body) { return given(index(r, flip), body); }

Code load_spice(Operand into, std::uint8_t flip) { return {index(r, flip), set(into, s)}; }

Code look_up_pair(Operand offset) {
  return {index(x0), set(u, table()), add_index(offset), set(v, table(1)), set(z, u), z ^= v};
}

// x += x << distance, where three times the distance leaves nothing.
Code add_shifted(Operand x, Distance distance) {
  return undone_by(x += x << distance, {set(t, x << distance), x -= t, x += t << distance});
}

// Adds the table's words from n + offset on to the block's words before `end`.
Code whiten(std::uint8_t offset, Operand end) {
  return count(q, number(0), end,
               given({index(n), add_index(q), set(t, table(offset)), index(q)}, indexed_word += t));
}

// clang-format off

constexpr Operand half = own(1), quarter = own(2), turn = own(3), gap = own(4);

Code short_round() {
  const Operand x = x0;
  const auto high_part = [](Operand of) {
    return Code{index(gap), set(t, of >> by_index()), set(t, t >> 8)};
  };
  return {
      given({load_spice(u, 0), index(x), u += table(), high_part(u)}, {x += u << 8, x ^= t << 8}),
      given({index(half), add_index(r)}, x += x << by_index()),
      given({load_spice(u, 7), index(gap), add_index(r)},
            {x ^= u, x -= u >> by_index(), x += u >> 13}),
      fold(x, half),
      given({load_spice(u, 4), index(x), u ^= table(), add_index(stride), set(v, table(1)),
             v += rotated_right(u, 23), high_part(v)},
            {x ^= v << 8, x -= t << 8}),
      given(index(half), x -= x << by_index()),
      given({load_spice(z, 1), z ^= pi_plus_n, index(gap)},
            {x += z << 3, x ^= z >> by_index(2), x -= z}),
      given({x &= mask, index(quarter)},
            undone_by(x ^= x >> by_index(),
                      {x ^= x >> by_index(), set(t, x >> by_index()), x ^= t >> by_index()})),
      by_low_nibble(x, x += indexed_pb, pb_origin),
      given(load_spice(u, 2),
            {given(index(gap), x ^= u >> by_index(4)),
             given({set(t, x), t &= number(15), index(t), add_index(turn)},
                   add_shifted(x, by_index())),
             x += u}),
      fold(x, half)};
}

// The specification's y is x1 here.
Code medium_round() {
  const Operand x = x0;
  return {
      given(index(x), {x ^= table() << 8, narrow(x1, {x1 += table(), x1 ^= x})}),
      x -= x1 >> 11, x ^= x1 << 2, with_spice(4, x -= s),
      undone_by({set(t, x << 32), t ^= pi_plus_n, x += t},
                {set(t, x), t -= pi_plus_n, set(t, t << 32), t ^= pi_plus_n, x -= t}),
      undone_by({x ^= x >> 17, x ^= x >> 34}, x ^= x >> 17),
      with_spice(0, {x ^= s, x += s << 5, x ^= s >> 4, narrow(x1, x1 += s >> 4)}),
      given(index(x), add_shifted(x, by_low_index(22))),
      undone_by(x ^= x >> 23, {x ^= x >> 23, x ^= x >> 46}),
      with_spice(7, x -= s),
      given({look_up_pair(stride), set(t, z >> 8)},
            {x ^= v << 8, x -= z << 12, x ^= t << 8,
             narrow(x1, {x1 ^= u, x1 += z >> 5, x1 += x})}),
      x += x1 << 3, with_spice(2, x ^= s), given({index(n), add_index(r)}, x += table(16)),
      add_shifted(x, {Shift::fixed, 22}), x ^= x1 >> 4, with_spice(1, x += s),
      given(index(r), x ^= x >> by_index(33))};
}

Code from_words(unsigned words, const Code& body) {
  return when(compare(last, number(words - 1)), Condition::not_negative, body);
}

Code long_round() {
  return {
      given(look_up_pair(stride),
            {x0 ^= v << 8, x0 -= z << 12, narrow(y, {y += z, y ^= x0}), x1 += u, x1 += z >> 5}),
      x1 += y, x1 ^= y << 13, with_spice(1, x1 ^= s),
      x0 -= y >> 11, with_spice(0, {x0 += s, x0 += x1 << by_index(9)}),
      given({set(t, x0 >> 3), t ^= pi_plus_n}, x1 += t),
      x0 ^= x1 >> 4, with_spice(2, x0 += s),
      with_spice(4, {x1 += s, x1 ^= s >> 3, x1 -= s << 5}),
      x0 ^= x1,
      from_words(8, {x6 += x0, x6 ^= x3 << 11, x1 += x6 >> 13, x6 += x5 << 7, x4 ^= x6}),
      from_words(7, {x5 ^= x1, x5 += x4 << 15, x0 -= x5 >> 7, x5 ^= x3 >> 9, x2 ^= x5}),
      from_words(6, {x4 -= x2, x4 ^= x1 >> 10, x0 ^= x4 << 3, x4 -= x2 << 6, x3 += x4}),
      from_words(5, {x3 ^= x2, x3 -= x0 >> 7, x2 ^= x3 << 15, x3 ^= x1 << 5, x1 += x3}),
      from_words(4, {x2 ^= x1, x2 += x0 << 13, x1 -= x2 >> 5, x2 -= x1 >> 8, x0 ^= x2}),
      given({set(t, r << 5), index(t), add_index(n)}, x1 ^= table(17)), x1 += x0 << 19,
      x0 -= x1 >> 27,
      with_spice(7, x1 ^= s),
      narrow(y, y -= x1),
      given({set(t, x1 >> 5), t &= x1}, x0 += t),
      given(index(x0), x1 ^= x0 >> by_low_index()),
      given(index(x1), x0 ^= table())};
}

constexpr Operand y_mask = own(1), period = own(2), below_period = own(3), polynomial = own(4);

// Mix(q, r), with word q in y.
Code mix_step() {
  const Code spiced{x0 += spice(0), x1 ^= spice(1), x2 -= spice(2), x3 ^= spice(3),
                    x4 += spice(4), x5 ^= spice(5), x6 -= spice(6), y ^= spice(7)};
  const Distance s5 = by_low_index();
  return {
      given({set(t, r << 2), index(x0), set(u, table()), add_index(t), set(v, table(1))},
            {x1 += u, x2 ^= u, x3 += y, x6 ^= v, x4 += v, x4 ^= x1, x5 ^= y, x5 += x2}),
      x0 ^= x5 >> 13, x1 -= x6 >> 22, x2 ^= y << 7,
      narrow(y,
             {y ^= x6 << 9, y += x0, x4 -= x0,
              given(index(x1), {x3 += x2 << s5, x5 ^= x2 << s5, x5 += x4 >> s5, x2 -= x4 >> s5,
                                x6 ^= x1 >> s5, y += x1 >> s5}),
              when(compare(r, number(1)), Condition::zero, spiced),
              y -= x3},
             y_mask),
      x1 ^= y >> 11, x6 += x3, x0 ^= x6,
      given({set(t, x2), t ^= x5, set(u, t), u &= even_bits}, {x3 -= t, x2 ^= u, x5 ^= u, x0 += u}),
      x6 -= x4 << 9, x1 += x4 << 9};
}

// clang-format on

Code holding_in_y(Operand number_of_word, const Code& body) {
  return around({index(number_of_word), set(y, indexed_word)}, body,
                {index(number_of_word), set(indexed_word, y)});
}

// Mixes each word from 8 on, as `advance` takes q round from `start` to `start` again.
Code pass(unsigned start, const Code& advance, const Code& mix) {
  const Code visit = when(compare(q, number(8)), Condition::not_negative,
                          when(compare(q, last), Condition::not_positive, mix));
  return given({set(r, number(0)), set(q, number(start))},
               repeat_while({advance, visit}, compare(q, number(start)), Condition::not_zero));
}

}  // namespace

Code short_cipher() {
  const auto half_of = [](Operand result, Operand whole) {
    return Code{set(result, whole), result += number(1), set(result, result >> 1)};
  };
  const Code sizes{
      half_of(half, n),     half_of(quarter, half), set(turn, n),         turn += quarter,
      set(turn, turn >> 2), turn += number(2),      set(gap, number(64)), gap -= n};
  return narrow(x0, given(sizes, {given(index(n), x0 += table(0)), rounds(short_round()),
                                  given(index(n), x0 += table(8))}));
}

Code medium_cipher() {
  const auto whiten_pair = [](std::uint8_t offset) {
    return given(index(n), {x0 += table(offset), narrow(x1, x1 += table(offset + 1))});
  };
  return {whiten_pair(0), rounds(medium_round()), whiten_pair(8)};
}

Code long_cipher() {
  const auto whiten_all = [](std::uint8_t offset) {
    return Code{whiten(offset, last), narrow(y, given(index(n), y += table(offset + 7)))};
  };
  return holding_in_y(last, {whiten_all(0), rounds(long_round()), whiten_all(8)});
}

Code extended_cipher(Program& program) {
  const Code choose_mask{set(y_mask, ones),
                         when(compare(q, last), Condition::zero, set(y_mask, mask))};
  const Code mix = program.routine("Mix", given(choose_mask, holding_in_y(q, mix_step())));
  const auto mix_word_7 = [&](unsigned round) {
    return program.routine("Mix(7, " + std::to_string(round) + ")",
                           given({set(q, number(7)), set(r, number(round))}, mix));
  };
  const Code m0 = mix_word_7(0);
  const Code m1 = mix_word_7(1);
  const Code m2 = mix_word_7(2);

  const Code sizes =
      program.one_way_routine("Extended's period and polynomial",
                              {set(period, number(8)), set(t, number(3)),
                               repeat_while({set(period, period << 1), t += number(1)},
                                            compare(period, last), Condition::not_positive),
                               set(below_period, period), below_period -= number(1), index(t),
                               set(polynomial, indexed_polynomial)});

  // Modulo 2^16, 1/5 is (1 - 4)(1 + 16)(1 + 256).
  const Code times_five = undone_by(q += q << 2, {q -= q << 2, q += q << 4, q += q << 8});
  const Code order_a = narrow(q, q += number(1), below_period);
  const Code order_b = narrow(q, {times_five, q += number(1)}, below_period);
  const Code order_c =
      undone_by({set(q, q << 1), when(test(q, period), Condition::not_zero, q ^= polynomial)},
                {when(test(q, number(1)), Condition::not_zero, q ^= polynomial), set(q, q >> 1)});

  const Code between{x0 += n, m0, m1, x0 += n};
  return given(sizes, {whiten(0, number(8)), m0, m1, m2, pass(0, order_a, mix), m0, between,
                       pass(0, order_b, mix), m1, between, pass(1, order_c, mix), m0, m0, m1, m2,
                       whiten(8, number(8))});
}

}  // namespace roundfold::hpc::microcode
