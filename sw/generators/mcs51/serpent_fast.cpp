#include <array>
#include <bit>

#include "sw/generators/mcs51/gate_order.hpp"
#include "sw/generators/mcs51/serpent.hpp"
#include "sw/generators/mcs51/serpent_circuits.hpp"
#include "sw/generators/mcs51/serpent_steps.hpp"
#include "sw/generators/mcs51/shifts.hpp"

namespace roundfold::generators::mcs51 {
namespace {

const std::string subkeys = "rf51_serpent_subkeys";
constexpr std::size_t boxes = serpent_sboxes.size();

using Block = std::array<std::uint32_t, 4>;

Block in_every_column(unsigned bits) {
  Block block{};
  for (std::size_t w = 0; w < block.size(); ++w) block.at(w) = (bits >> w & 1) != 0 ? ~0U : 0;
  return block;
}

Block transformed(Block x) {
  x[0] = std::rotl(x[0], 13);
  x[2] = std::rotl(x[2], 3);
  const std::uint32_t second = std::rotl(x[1] ^ x[0] ^ x[2], 1);
  const std::uint32_t fourth = std::rotl(x[3] ^ x[2] ^ x[0] << 3, 7);
  return {std::rotl(x[0] ^ second ^ fourth, 5), second, std::rotl(x[2] ^ fourth ^ second << 7, 22),
          fourth};
}

// The circuits have no complements. A subkey makes up for those that the round before left out of
// its outputs, and adds those that its own round wants on its inputs.
Block complements_in_subkey(std::size_t number) {
  const Block left_out =
      in_every_column(serpent_circuits((number + 7) % boxes).inverse.input_flips);
  if (number == serpent_rounds) return left_out;
  Block flips = in_every_column(serpent_circuits(number % boxes).forward.input_flips);
  if (number == 0) return flips;
  for (std::size_t w = 0; w < flips.size(); ++w) flips.at(w) ^= transformed(left_out).at(w);
  return flips;
}

// The subroutine `complement` reads byte A of a table, whose first eight rows serve subkeys 1
// to 31.
void write_complements(Listing& out) {
  out.blank();
  out.label("complement");
  out.op("inc a");
  out.op("movc a, @a+pc");
  out.op("ret");
  for (const std::size_t number : {8, 1, 2, 3, 4, 5, 6, 7, 0, 32}) {
    out.comment("Subkey {}", number);
    for (const std::uint32_t word : complements_in_subkey(number)) {
      out.op(".db {}", fmt::join(constant_word(word, 4), ", "));
    }
  }
}

// Sets R2 to the offset of the row for subkey R7 / 4.
void choose_complements(Listing& out) {
  out.op("mov r2, #16*8");
  out.op("mov a, r7");
  out.op("jz row_chosen");
  out.op("mov r2, #16*9");
  out.op("jb acc.7, row_chosen");
  out.op("anl a, #4*7");
  out.op("rl a");
  out.op("rl a");
  out.op("mov r2, a");
  out.label("row_chosen");
}

void store_subkey(Listing& out, const std::string& subkey) {
  out.op("mov a, r7");
  out.op("mov b, #4");
  out.op("mul ab");
  out.op("add a, #<({}-16)", subkeys);
  out.op("mov dpl, a");
  out.op("mov a, b");
  out.op("addc a, #>({}-16)", subkeys);
  out.op("mov dph, a");
  out.op("mov r0, #{}", subkey);
  out.label("store_byte");
  read(out, "mov", "@r0+");
  out.op("movx @dptr, a");
  out.op("inc dptr");
  out.op("cjne r0, #{}+16, store_byte", subkey);
}

Listing key_setup() {
  const std::string subkey = fmt::format("{}+{}", serpent_window, serpent_key_bytes);
  Listing out;
  reserve(out, serpent_window, Space::overlay, serpent_key_bytes + serpent_block_bytes);
  begin_set_key(out, serpent_window);
  out.op("mov r7, #0");
  out.label("next_subkey");
  choose_complements(out);
  out.op("mov r0, #{}", subkey);
  out.label("start_byte");
  out.op("mov a, r2");
  out.op("inc r2");
  out.op("lcall complement");
  write(out, "@r0+");
  out.op("cjne r0, #{}+16, start_byte", subkey);

  step_prekeys(out, Direction::encrypt);
  mix_subkey(out, serpent_words(subkey));
  store_subkey(out, subkey);
  out.op("mov a, r7");
  out.op("xrl a, #{}", serpent_prekeys);
  jump_unless_zero(out, "next_subkey");
  end_set_key(out);
  write_complements(out);
  write_boxes(out, Direction::encrypt);
  return out;
}

// The block's bytes wander between its buffer and the spare registers.
class Rounds {
 public:
  explicit Rounds(Listing& out) : out_(out) {}

  void mix_stored_subkey() {
    for (const Word& word : x_) {
      for (const Operand& byte : word) {
        out_.op("movx a, @dptr");
        absorb(out_, Operation::exclusive_or, byte, false);
        out_.op("inc dptr");
      }
    }
  }

  // DPTR only counts up.
  void mix_stored_subkey_and_go_back() {
    mix_stored_subkey();
    combine_in_place(out_, Operation::add, {"dpl", "dph"},
                     constant_word(-2 * serpent_block_bytes, 2));
  }

  void substitute(const sboxes::Circuit& circuit) {
    for (std::size_t column = 0; column < 4; ++column) {
      const Word outputs = apply_circuit(out_, circuit, column_of(x_, column), spare_);
      for (std::size_t w = 0; w < 4; ++w) x_[w][column] = outputs[w];
    }
  }

  void linear(Direction direction) {
    direction == Direction::encrypt ? transform(out_, x_) : undo_transform(out_, x_);
  }

  // Eight rounds, four times over. The last lacks the linear transform.
  void loop(Direction direction, const std::function<void(std::size_t step)>& keyed_substitution) {
    prepare_nibble_cell(out_);
    out_.op("mov r7, #{}", serpent_rounds / boxes);
    out_.label("eight_rounds");
    for (std::size_t step = 0; step < boxes; ++step) {
      out_.comment("Round {} of eight", step);
      if (step > 0) linear(direction);
      keyed_substitution(step);
    }
    out_.op("djnz r7, .+5");
    out_.op("ljmp rounds_done");
    const Words at_exit = x_;
    linear(direction);
    go_home();
    out_.op("ljmp eight_rounds");
    out_.label("rounds_done");
    x_ = at_exit;
  }

  void go_home() { move_home(out_, x_, serpent_words(serpent_block)); }

 private:
  Listing& out_;
  Words x_ = serpent_words(serpent_block);
  Word spare_{"b", "r2", "r3", "r4", "r5", "r6"};
};

Listing encryption() {
  Listing out;
  Rounds rounds(out);
  entry_point(out, "_rf51_serpent_encrypt");
  out.op("mov dptr, #{}", subkeys);
  rounds.loop(Direction::encrypt, [&](std::size_t step) {
    rounds.mix_stored_subkey();
    rounds.substitute(serpent_circuits(step).forward);
  });
  rounds.mix_stored_subkey();
  rounds.go_home();
  out.op("ret");
  return out;
}

Listing decryption() {
  Listing out;
  Rounds rounds(out);
  entry_point(out, "_rf51_serpent_decrypt");
  out.op("mov dptr, #{}+{}", subkeys, serpent_rounds * serpent_block_bytes);
  rounds.mix_stored_subkey_and_go_back();
  rounds.loop(Direction::decrypt, [&](std::size_t step) {
    rounds.substitute(serpent_circuits(boxes - 1 - step).inverse);
    rounds.mix_stored_subkey_and_go_back();
  });
  rounds.go_home();
  out.op("ret");
  return out;
}

}  // namespace

Sources fast_serpent_sources() {
  Sources sources;
  add_variable(sources, serpent_block, Space::direct, serpent_block_bytes);
  add_variable(sources, subkeys, Space::external, 4 * serpent_prekeys);
  add_module(sources, "rf51_serpent_set_key", "Serpent: make and store the subkeys.", key_setup());
  add_module(sources, "rf51_serpent_encrypt", "Serpent: encrypt a block.", encryption());
  add_module(sources, "rf51_serpent_decrypt", "Serpent: decrypt a block.", decryption());
  return sources;
}

}  // namespace roundfold::generators::mcs51
