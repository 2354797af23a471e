// HPC's sub-cipher Medium. R7 counts the rounds.
#include "sw/generators/mcs51/hpc.hpp"

#include "sw/generators/mcs51/hpc_coder.hpp"

namespace roundfold::generators::mcs51 {
namespace {

using enum Operation;

const std::string block = "_rf51_hpc128_block";
constexpr int block_bits = 128;
constexpr int rounds = 8;
constexpr CountRange by_data{22, 22 + 31};
constexpr CountRange by_round{-33 - (rounds - 1), -33};

class Medium {
 public:
  Medium(Listing& out, HpcCoder& coder) : out_(out), coder_(coder) {}

  void encrypt() {
    coder_.begin(2, {by_round.least, by_data.most});
    whiten(add, block_bits);
    out_.op("mov r7, #0");
    out_.label("round");
    first_half();
    second_half();
    go_home();
    out_.op("inc r7");
    repeat_until(rounds);
    whiten(add, block_bits + 8);
  }

  void decrypt() {
    coder_.begin(2, {-46, by_data.most});
    whiten(subtract, block_bits + 8);
    out_.op("mov r7, #{}", rounds - 1);
    out_.label("round");
    undo_second_half();
    undo_first_half();
    go_home();
    out_.op("dec r7");
    repeat_until(0xFF);
    whiten(subtract, block_bits);
  }

 private:
  void first_half() {
    look_up_by_x();
    step(exclusive_or, x_, u_, 8);
    step(add, y_, u_);
    step(exclusive_or, y_, x_);
    step(subtract, x_, y_, -11);
    step(exclusive_or, x_, y_, 2);
    with_spice(subtract, x_, 4);
    make_half_word_term(x_);
    step(add, x_, u_);
    step(exclusive_or, x_, x_, -17);
    step(exclusive_or, x_, x_, -34);
    with_spice(copy, u_, 0);
    step(exclusive_or, x_, u_);
    step(add, x_, u_, 5);
    step(copy, z_, u_, -4);
    step(exclusive_or, x_, z_);
    step(add, y_, z_);
    with_shift_by_x(add, x_, x_);
    step(exclusive_or, x_, x_, -23);
    with_spice(subtract, x_, 7);
  }

  void second_half() {
    look_up_two_by_x();
    step(exclusive_or, x_, z_, 8);
    step(exclusive_or, z_, u_);
    step(subtract, x_, z_, 12);
    mix_high_bytes_of_z();
    step(exclusive_or, y_, u_);
    step(add, y_, z_, -5);
    step(add, y_, x_);
    step(add, x_, y_, 3);
    with_spice(exclusive_or, x_, 2);
    with_round_word(add);
    step(add, x_, x_, 22);
    step(exclusive_or, x_, y_, -4);
    with_spice(add, x_, 1);
    mix_shift_by_round();
  }

  // x += x << s is undone by x -= (x - (x << s)) << s, since 3 s is at least 64.
  void undo_second_half() {
    mix_shift_by_round();
    with_spice(subtract, x_, 1);
    step(exclusive_or, x_, y_, -4);
    step(copy, u_, x_);
    step(subtract, u_, x_, 22);
    step(subtract, x_, u_, 22);
    with_round_word(subtract);
    with_spice(exclusive_or, x_, 2);
    step(subtract, x_, y_, 3);
    step(subtract, y_, x_);
    look_up_two_by_x();
    step(exclusive_or, z_, u_);
    step(subtract, y_, z_, -5);
    step(exclusive_or, y_, u_);
    mix_high_bytes_of_z();
    step(add, x_, z_, 12);
    step(exclusive_or, z_, u_);
    step(exclusive_or, x_, z_, 8);
  }

  void undo_first_half() {
    with_spice(add, x_, 7);
    step(exclusive_or, x_, x_, -23);
    step(exclusive_or, x_, x_, -46);
    step(copy, u_, x_);
    with_shift_by_x(subtract, u_, x_);
    with_shift_by_x(subtract, x_, u_);
    with_spice(copy, u_, 0);
    step(copy, z_, u_, -4);
    step(subtract, y_, z_);
    step(exclusive_or, x_, z_);
    step(subtract, x_, u_, 5);
    step(exclusive_or, x_, u_);
    step(exclusive_or, x_, x_, -17);  // undoes the shifts by 17 and 34 together
    step(copy, z_, x_);
    step(subtract, z_, constant_word(hpc_pi + block_bits));  // the low half of the earlier x
    make_half_word_term(z_);
    step(subtract, x_, u_);
    with_spice(add, x_, 4);
    step(exclusive_or, x_, y_, 2);
    step(add, x_, y_, -11);
    look_up_by_x();
    step(exclusive_or, y_, x_);
    step(subtract, y_, u_);
    step(exclusive_or, x_, u_, 8);
  }

  void step(Operation operation, Word& target, const Word& source, int bits = 0) {
    coder_.combine(operation, target, source, bits);
  }

  void look_up_by_x() {
    read(out_, "mov", x_[0]);
    coder_.combine_element(copy, u_, Array::table);
  }

  // The second index is 3 r + 1 further on.
  void look_up_two_by_x() {
    look_up_by_x();
    out_.op("mov a, r7");
    out_.op("rl a");
    out_.op("add a, r7");
    out_.op("inc a");
    read(out_, "add", x_[0]);
    coder_.combine_element(copy, z_, Array::table);
  }

  void with_spice(Operation operation, Word& target, int round_flips) {
    out_.op("mov a, r7");
    if (round_flips != 0) out_.op("xrl a, #{}", round_flips);
    coder_.combine_element(operation, target, Array::spice);
  }

  void with_round_word(Operation operation) {
    out_.op("mov a, r7");
    out_.op("add a, #{}", block_bits + 16);
    coder_.combine_element(operation, x_, Array::table);
  }

  void make_half_word_term(const Word& source) {
    step(copy, u_, constant_word(hpc_pi + block_bits));
    step(exclusive_or, u_, source, 32);
  }

  void mix_high_bytes_of_z() {
    step(exclusive_or, x_, z_);
    combine_in_place(out_, exclusive_or, x_, widened(z_[0]));
  }

  void with_shift_by_x(Operation operation, Word& target, const Word& source) {
    read(out_, "mov", x_[0]);
    out_.op("anl a, #31");
    out_.op("add a, #{}", HpcCoder::count_bias + by_data.least);
    coder_.combine_shifted_by_a(operation, target, source, by_data);
  }

  void mix_shift_by_round() {
    out_.op("mov a, r7");
    out_.op("cpl a");
    out_.op("add a, #{}", HpcCoder::count_bias + by_round.most + 1);
    coder_.combine_shifted_by_a(exclusive_or, x_, x_, by_round);
  }

  void whiten(Operation operation, int index) {
    out_.op("mov a, #{}", index);
    coder_.combine_element(operation, x_, Array::table);
    out_.op("mov a, #{}", index + 1);
    coder_.combine_element(operation, y_, Array::table);
  }

  void go_home() {
    Words state{x_, y_};
    move_home(out_, state, words_at(block, 2));
    x_ = state[0];
    y_ = state[1];
  }

  void repeat_until(int round) {
    out_.op("mov a, r7");
    out_.op("xrl a, #{}", round);
    jump_unless_zero(out_, "round");
  }

  Listing& out_;
  HpcCoder& coder_;
  Word x_ = word_at(block, 0);
  Word y_ = word_at(block, 8);
  // Neither keeps a value from round to round, so they need not go home.
  Word u_ = word_at("work", 0);
  Word z_ = word_at("work", 8);
};

template <typename Coder>
Listing cipher(const std::string& function, Direction direction) {
  Listing out;
  Coder coder(out);
  Medium medium(out, coder);
  entry_point(out, function);
  direction == Direction::encrypt ? medium.encrypt() : medium.decrypt();
  out.op("ret");
  coder.end();
  return out;
}

}  // namespace

Sources hpc_sources(Variant variant, HpcSchedule schedule) {
  Sources sources;
  add_variable(sources, block, Space::direct, block_bits / 8);
  add_variable(sources, hpc_spice, Space::external, 8 * 8);
  add_variable(sources, hpc_table, Space::external, 8 * 256);
  add_module(sources, "rf51_hpc128_set_key", "HPC: expand a key.", hpc_key_expansion(schedule));
  for (const Direction direction : {Direction::encrypt, Direction::decrypt}) {
    const std::string function = fmt::format("_rf51_hpc128_{}", name_of(direction));
    const auto write = variant == Variant::fast ? cipher<InlineCoder> : cipher<CallingCoder>;
    add_module(sources, function, fmt::format("HPC: {} a block.", name_of(direction)),
               write(function, direction));
  }
  return sources;
}

}  // namespace roundfold::generators::mcs51
