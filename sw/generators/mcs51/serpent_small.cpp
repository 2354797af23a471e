#include "sw/generators/mcs51/serpent.hpp"
#include "sw/generators/mcs51/serpent_steps.hpp"
#include "sw/generators/mcs51/shifts.hpp"

namespace roundfold::generators::mcs51 {
namespace {

const std::string padded_key = "rf51_serpent_key";

// Decryption's module uses these too.
const std::string load_window = "rf51_serpent_load_window";
const std::string next_prekeys = "rf51_serpent_next_prekeys";
const std::string mix_present_subkey = "rf51_serpent_mix_subkey";

void transform_at_home(Listing& out, Direction direction) {
  const Words homes = serpent_words(serpent_block);
  Words x = homes;
  prepare_nibble_cell(out);
  direction == Direction::encrypt ? transform(out, x) : undo_transform(out, x);
  move_home(out, x, homes);
}

void write_key_schedule(Listing& out) {
  entry_point(out, load_window);
  out.op("mov r0, #{}", padded_key);
  out.op("mov r1, #{}", serpent_window);
  out.op("mov r7, #{}", serpent_key_bytes);
  out.label("load_byte");
  combine_in_place(out, Operation::copy, word_behind("r1", 1), word_behind("r0", 1));
  out.op("djnz r7, load_byte");
  out.op("ret");

  out.blank();
  out.label("mix_next_subkey");
  out.op("lcall {}", next_prekeys);
  entry_point(out, mix_present_subkey);
  mix_subkey(out, serpent_words(serpent_block));
  out.op("ret");

  entry_point(out, next_prekeys);
  step_prekeys(out, Direction::encrypt);
  out.op("ret");
}

Listing encryption() {
  Listing out;
  entry_point(out, "_rf51_serpent_encrypt");
  out.op("lcall {}", load_window);
  out.label("round");
  out.op("lcall mix_next_subkey");
  substitute_with_round_box(out, serpent_words(serpent_block));
  out.op("cjne r7, #{}, transform", 4 * serpent_rounds);
  out.op("ljmp mix_next_subkey");
  out.label("transform");
  transform_at_home(out, Direction::encrypt);
  out.op("ljmp round");
  write_key_schedule(out);
  write_boxes(out, Direction::encrypt);
  return out;
}

Listing decryption() {
  Listing out;
  entry_point(out, "_rf51_serpent_decrypt");
  out.op("lcall {}", load_window);
  out.label("run_to_last_subkey");
  out.op("lcall {}", next_prekeys);
  out.op("cjne r7, #{}, run_to_last_subkey", serpent_prekeys);
  out.op("lcall {}", mix_present_subkey);
  out.label("round");
  step_prekeys(out, Direction::decrypt);
  substitute_with_round_box(out, serpent_words(serpent_block));
  out.op("lcall {}", mix_present_subkey);
  out.op("cjne r7, #4, transform");
  out.op("ret");
  out.label("transform");
  transform_at_home(out, Direction::decrypt);
  out.op("ljmp round");
  write_boxes(out, Direction::decrypt);
  return out;
}

}  // namespace

Sources small_serpent_sources() {
  Sources sources;
  add_variable(sources, serpent_block, Space::direct, serpent_block_bytes);
  add_variable(sources, serpent_window, Space::overlay, serpent_key_bytes);
  add_variable(sources, padded_key, Space::indirect, serpent_key_bytes);

  Listing set_key;
  begin_set_key(set_key, padded_key);
  end_set_key(set_key);
  add_module(sources, "rf51_serpent_set_key", "Serpent: keep the padded key.", set_key);
  add_module(sources, "rf51_serpent_encrypt", "Serpent: encrypt a block.", encryption());
  add_module(sources, "rf51_serpent_decrypt", "Serpent: decrypt a block.", decryption());
  return sources;
}

}  // namespace roundfold::generators::mcs51
