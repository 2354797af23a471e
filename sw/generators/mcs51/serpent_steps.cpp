#include "sw/generators/mcs51/serpent_steps.hpp"

#include <algorithm>

#include "sw/generators/mcs51/gate_order.hpp"
#include "sw/generators/mcs51/serpent_circuits.hpp"
#include "sw/generators/mcs51/shifts.hpp"

namespace roundfold::generators::mcs51 {
namespace {

constexpr std::uint32_t golden_ratio = 0x9E3779B9;
const Word box_registers{"r2", "r3", "r4", "r5"};

// The transform shifts two words just after rotating them, by 13 + 3 and by 1 + 7 bits. So each
// shift is the unrotated word, moved by whole bytes, less the bits that fell out.
void mix_shifted(Listing& out, const Word& target, const Word& unrotated, int rotation, int shift) {
  const Word source = rotated_bytes(unrotated, (rotation + shift) / 8);
  for (std::size_t i = 0; i < source.size(); ++i) {
    read(out, "mov", source[i]);
    if (i == 0) out.op("anl a, #0x{:02x}", 0xFF << shift & 0xFF);
    absorb(out, Operation::exclusive_or, target[i], false);
  }
}

void mix_both(Listing& out, const Word& target, const Word& first, const Word& second) {
  for (std::size_t i = 0; i < target.size(); ++i) {
    read(out, "mov", first[i]);
    read(out, "xrl", second[i]);
    absorb(out, Operation::exclusive_or, target[i], false);
  }
}

void flip(Listing& out, const Word& bytes, unsigned flips) {
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if ((flips >> i & 1) != 0) out.op("xrl {}, #0xff", direct(bytes[i]));
  }
}

void write_box(Listing& out, std::size_t box, Direction direction) {
  auto [circuit, opposite] = serpent_circuits(box);
  if (direction == Direction::decrypt) std::swap(circuit, opposite);
  Word spare{"dph", "dpl", "b", "r0", "r1", "r6"};
  flip(out, box_registers, circuit.input_flips);
  Words outputs{apply_circuit(out, circuit, box_registers, spare)};
  move_home(out, outputs, {box_registers});
  flip(out, box_registers, opposite.input_flips);
  out.op("ret");
}

void substitute(Listing& out, const char* box, const Words& source, Operation operation,
                const Words& target) {
  for (std::size_t column = 0; column < 4; ++column) {
    for (std::size_t w = 0; w < 4; ++w) out.op("mov {}, {}", box_registers[w], source[w][column]);
    out.op("lcall {}", box);
    if (operation == Operation::copy) {
      for (std::size_t w = 0; w < 4; ++w) out.op("mov {}, {}", target[w][column], box_registers[w]);
    } else {
      combine_in_place(out, operation, column_of(target, column), box_registers);
    }
  }
}

}  // namespace

Words serpent_words(const std::string& symbol, std::size_t offset) {
  Words words;
  for (std::size_t w = 0; w < 4; ++w) words.push_back(word_at(symbol, offset + 4 * w, 4));
  return words;
}

Word column_of(const Words& words, std::size_t column) {
  Word bytes;
  for (const Word& word : words) bytes.push_back(word[column]);
  return bytes;
}

void transform(Listing& out, Words& x) {
  rotate(out, x[2], 3);
  mix_shifted(out, x[3], x[0], 13, 3);
  rotate(out, x[3], 7, {.before = {x[2]}});
  rotate(out, x[0], 13);
  mix_both(out, x[1], x[0], x[2]);
  mix_shifted(out, x[2], x[1], 1, 7);
  rotate(out, x[1], 1);
  rotate(out, x[0], 5, {.before = {x[1], x[3]}});
  rotate(out, x[2], 22, {.before = {x[3]}});
}

void undo_transform(Listing& out, Words& x) {
  rotate(out, x[2], -22, {.after = {x[3]}});
  rotate(out, x[0], -5, {.after = {x[1], x[3]}});
  rotate(out, x[1], -1);
  mix_shifted(out, x[2], x[1], 1, 7);
  mix_both(out, x[1], x[0], x[2]);
  rotate(out, x[0], -13);
  rotate(out, x[3], -7, {.after = {x[2]}});
  mix_shifted(out, x[3], x[0], 13, 3);
  rotate(out, x[2], -3);
}

void step_prekeys(Listing& out, Direction direction) {
  const Words homes = words_at(serpent_window, 8, 4);
  const std::string loop =
      fmt::format("{}_prekey", direction == Direction::encrypt ? "next" : "past");
  const auto mix_terms = [&](const Words& w) {
    for (std::size_t i = 0; i < 4; ++i) {
      read(out, "mov", constant_word(golden_ratio, 4)[i]);
      if (i == 0) read(out, "xrl", "r7");
      for (const int tap : {3, 5, 7}) read(out, "xrl", w[tap][i]);
      absorb(out, Operation::exclusive_or, w[0][i], false);
    }
  };

  Words w = homes;
  prepare_nibble_cell(out);
  out.op("mov r6, #4");
  out.label("{}", loop);
  if (direction == Direction::encrypt) {
    mix_terms(w);
    rotate(out, w[0], 11);
    std::ranges::rotate(w, w.begin() + 1);
    out.op("inc r7");
  } else {
    out.op("dec r7");
    std::ranges::rotate(w, w.end() - 1);
    rotate(out, w[0], -11);
    mix_terms(w);
  }
  move_home(out, w, homes);
  out.op("dec r6");
  out.op("mov a, r6");
  jump_unless_zero(out, loop);
}

// The table of jumps has four bytes a box, and the last box is its own entry.
void write_boxes(Listing& out, Direction direction) {
  out.blank();
  out.label("round_box");
  out.op("mov a, r7");
  out.op("add a, #-4");
  out.label("choose_box");
  out.op("anl a, #4*7");
  out.op("mov dptr, #boxes");
  out.op("jmp @a+dptr");
  if (direction == Direction::encrypt) {
    out.comment("Subkey r comes from box 3 - r.");
    out.label("key_box");
    out.op("mov a, r7");
    out.op("cpl a");
    out.op("add a, #17");
    out.op("sjmp choose_box");
  }

  out.label("boxes");
  const std::size_t last = serpent_sboxes.size() - 1;
  for (std::size_t box = 0; box < last; ++box) {
    out.op("ljmp box_{}", box);
    out.op("nop");
  }
  for (std::size_t box = last + 1; box-- > 0;) {
    out.label("box_{}", box);
    write_box(out, box, direction);
  }
}

void mix_subkey(Listing& out, const Words& target) {
  const Words newest = serpent_words(serpent_window, serpent_block_bytes);
  substitute(out, "key_box", newest, Operation::exclusive_or, target);
}

void substitute_with_round_box(Listing& out, const Words& x) {
  substitute(out, "round_box", x, Operation::copy, x);
}

void begin_set_key(Listing& out, const std::string& destination) {
  entry_point(out, "_rf51_serpent_set_key");
  out.op("mov r1, #{}", destination);
  out.op("lcall rf51_serpent_pad_key");
  out.op("jc padded");
  out.op("mov dpl, #0");
  out.op("ret");
  out.label("padded");
}

void end_set_key(Listing& out) {
  out.op("mov dpl, #1");
  out.op("ret");
}

}  // namespace roundfold::generators::mcs51
