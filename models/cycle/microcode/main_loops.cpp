// The two programs: how each takes keys and blocks from the ports, and what it sends back.
#include "models/cycle/microcode/names.hpp"

namespace roundfold::hpc::microcode {
namespace {

constexpr Operand own(std::size_t number) { return reg(first_main_register + number); }

constexpr Operand status = own(0), beat = own(1), beat_bits = own(2), refused = own(3);
constexpr Operand keyed = own(4), key_refused = own(5), sub_cipher = own(6), target = own(7);

constexpr unsigned spice_words = 8;

// Nibble `place(j)` of the result is `value(j)`.
template <typename Place, typename Value>
Word nibbles(Place place, Value value) {
  Word packed = 0;
  for (Word j = 0; j < 16; ++j) packed |= value(j) % 16 << 4 * (place(j) % 16);
  return packed;
}

std::vector<Word> key_constants() { return {pi, e, rho, ~Word{0}}; }

std::vector<Word> cipher_constants() {
  std::vector<Word> constants = key_constants();
  constants.resize(64);
  const auto same = [](Word j) { return j; };
  const auto set_permutation = [&](const NibblePermutation& p, Operand change, Operand undoing) {
    const auto difference = [&](Word j) { return j ^ p[j]; };
    constants[change.field] = nibbles(same, difference);
    constants[undoing.field] = nibbles([&](Word j) { return Word{p[j]}; }, difference);
  };
  constants[even_bits.field] = 0x5555555555555555;
  set_permutation(p1, p1_change, p1_undoing);
  set_permutation(p2, p2_change, p2_undoing);
  constants[pa_origin.field] = nibbles([](Word j) { return j ^ pa[j]; }, same);
  constants[pb_origin.field] = nibbles([](Word j) { return j + pb[j]; }, same);
  for (std::size_t j = 0; j < 16; ++j) {
    constants[indexed_polynomial.field + j] = polynomials[j];
    constants[indexed_pa.field + j] = pa[j];
    constants[indexed_pb.field + j] = pb[j];
  }
  return constants;
}

Code when_set(Operand flag, const Code& body) {
  return when(set(t, flag), Condition::not_zero, body);
}

// The data is read on the very clock of the handshake, so a source may withdraw or change its offer
// until then. Waiting for one first keeps what lies on an idle port out of the RAM.
Code receive(Port data, Port valid) {
  const Code attempt{repeat_while({}, set(t, port(valid)), Condition::zero), accept(data),
                     set(beat, port(data))};
  return repeat_while(attempt, set(status, port(Port::status)), Condition::zero);
}

// Takes beats up to the last. It stores q words of n bits in all, or sets `refused`.
Code receive_words(const Code& receive_beat, Operand indexed_place, Operand capacity) {
  const Code clear_surplus{index(beat_bits), set(t, ones << by_index()), beat |= t, beat ^= t};
  const Code trim{set(beat_bits, status), beat_bits &= number(status_bits),
                  when(compare(beat_bits, number(64)), Condition::negative, clear_surplus)};
  const Code store{index(q), set(indexed_place, beat), q += number(1), n += beat_bits};
  const Code take = when_set(
      beat_bits, either(compare(q, capacity), Condition::negative, store, set(refused, number(1))));
  return {
      set(n, number(0)), set(q, number(0)), set(refused, number(0)),
      repeat_while({receive_beat, trim, take}, test(status, number(status_last)), Condition::zero),
      refused |= port(Port::refused)};
}

Code receive_key() {
  return {
      bank(number(0)),
      receive_words(receive(Port::key_data, Port::key_valid), table(), number(most_key_bits / 64)),
      count(q, q, number(256), {index(q), set(table(), number(0))})};
}

// A last beat within the spice ends the block, which is then refused.
Code receive_block(const Code& receive_beat) {
  static_assert((spice_words & 64) == 0, "the count must not meet the bits of a full beat");
  const Code word{receive_beat, index(q), set(indexed_spice, beat), q += number(1), status |= q};
  return {set(q, number(0)),
          repeat_while(word, test(status, number(status_last | spice_words)), Condition::zero),
          either(test(status, number(status_last)), Condition::zero,
                 receive_words(receive_beat, indexed_word, port(Port::setting)),
                 set(refused, number(1)))};
}

// Sends the words from 0 to `last`.
Code send_words(Operand indexed_place) {
  const Code send_next{offer(indexed_place, false), q += number(1), index(q)};
  return {set(q, number(0)), index(q),
          when_set(last, repeat_while(send_next, compare(q, last), Condition::not_zero)),
          offer(indexed_place, true)};
}

Code choose_sub_cipher(Program& program, const Code& measure) {
  const Code medium = program.routine("Medium", microcode::medium_cipher());
  const Code long_one = program.routine("Long", microcode::long_cipher());
  const std::vector<std::pair<unsigned, Code>> shorter{
      {512, long_one},
      {128, medium},
      {64, program.routine("Short", microcode::short_cipher())},
      {35, program.routine("Tiny", microcode::tiny_cipher(program, measure, medium, long_one))}};

  unsigned table_bank = 4;
  Code choice = given(bank(number(table_bank)),
                      program.routine("Extended", microcode::extended_cipher(program)));
  for (const auto& [most_bits, cipher] : shorter) {
    choice = either(compare(n, number(most_bits)), Condition::not_positive,
                    given(bank(number(--table_bank)), cipher), choice);
  }
  return choice;
}

Code answer_block(Program& program) {
  const Code receive_beat =
      program.one_way_routine("a beat of a block", receive(Port::in_data, Port::in_valid));
  const Code measure = program.one_way_routine(
      "sizes that follow from n",
      {set(t, n), t -= number(1), set(last, t >> 6), index(t, 63), set(mask, ones >> by_index()),
       set(pi_plus_n, pi_word), pi_plus_n += n});
  const Code cipher = choose_sub_cipher(program, measure);

  const Code work{measure,
                  either(set(t, port(Port::decrypt)), Condition::zero, cipher, inverse(cipher)),
                  send_words(indexed_word)};
  return {receive_block(receive_beat),
          either(refused |= key_refused, Condition::not_zero, offer(number(0), true, true),
                 either(set(t, n), Condition::zero, offer(number(0), true), work))};
}

Program make_key_program(Revision revision) {
  Program program("rf_hpc_key_program", key_constants());
  const Code expand{set(sub_cipher, port(Port::setting)),
                    key_expansion(sub_cipher, number(0), revision), set(last, number(255)),
                    send_words(table())};
  program.set_main_loop({receive_key(), either(set(t, refused), Condition::zero, expand,
                                               offer(number(0), true, true))});
  return program;
}

Program make_any_program(Revision revision) {
  Program program("rf_hpc_any_program", cipher_constants());
  // Bank 0 comes last, because the key is there.
  const Code expand{set(sub_cipher, target), sub_cipher += number(1),
                    key_expansion(sub_cipher, target, revision)};
  const Code take_key{receive_key(), set(keyed, number(1)), set(key_refused, refused),
                      inverse(count(target, number(0), number(5), given(expand, {})))};
  const Code block = answer_block(program);
  program.set_main_loop({when_set(port(Port::key_valid), take_key),
                         when_set(keyed, when_set(port(Port::in_valid), block))});
  return program;
}

}  // namespace

const Program& key_program(Revision revision) {
  static const std::array programs{make_key_program(Revision::v1999),
                                   make_key_program(Revision::v1998)};
  return programs[revision == Revision::v1999 ? 0 : 1];
}

const Program& any_program(Revision revision) {
  static const std::array programs{make_any_program(Revision::v1999),
                                   make_any_program(Revision::v1998)};
  return programs[revision == Revision::v1999 ? 0 : 1];
}

}  // namespace roundfold::hpc::microcode
