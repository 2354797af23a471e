#include "sw/generators/avr/register_block.hpp"

#include <ranges>

namespace roundfold::generators::avr {

RegisterBlock::RegisterBlock(Listing& listing, Direction way, std::size_t word_to_spill)
    : out(listing), direction(way), spilled(word_to_spill) {
  words[1] = consecutive(0, word_bytes);
  words[3] = consecutive(16, word_bytes);
  words[spilled] = {8, 9, 10, 11, 12, 29, z_low, z_high};
  words[2 - spilled] = {13, 14, 15, 24, 25, 26, 27, 28};
}

Register RegisterBlock::take_scratch() {
  scratch.value().is_zero = false;
  return scratch->number;
}

void RegisterBlock::mix(const Mix& mix) {
  out.comment("MIX of words {} and {}, rotation {}", mix.first, mix.second, mix.rotation);
  apply_mix(out, direction, words[mix.first], words[mix.second], mix.rotation, scratch);
}

void RegisterBlock::load_word(std::size_t word) {
  for (std::size_t byte = 0; byte < word_bytes && !is_spilled(word, byte); ++byte) {
    out.op("ldd r{}, Z + {}", words[word][byte], word_bytes * word + byte);
  }
  if (word != spilled) return;
  scratch = Scratch{words[spilled][first_spilled]};
  for (const std::size_t byte : spill_order) {
    out.op("ldd r{}, Z + {}", take_scratch(), word_bytes * word + byte);
    out.op("push r{}", take_scratch());
  }
}

void RegisterBlock::store_word(std::size_t word) {
  for (std::size_t byte = 0; byte < word_bytes && !is_spilled(word, byte); ++byte) {
    out.op("std Z + {}, r{}", word_bytes * word + byte, words[word][byte]);
  }
  if (word != spilled) return;
  for (const std::size_t byte : spill_order | std::views::reverse) {
    out.op("pop r{}", take_scratch());
    out.op("std Z + {}, r{}", word_bytes * word + byte, take_scratch());
  }
}

void RegisterBlock::open_window() {
  for (const std::size_t byte : spill_order) out.op("push r{}", words[spilled][byte]);
  scratch = Scratch{words[spilled][first_spilled]};
}

void RegisterBlock::add_bytes(std::size_t word, Addend addend, std::size_t first,
                              std::size_t last) {
  if (first == 0) pointer.reach(out, addend.offset, addend.of_byte(7) - addend.offset + 1);
  for (std::size_t byte = first; byte < last; ++byte) {
    pointer.load(out, take_scratch(), addend.of_byte(byte));
    out.op("{} r{}, r{}", sum_step(direction, byte), words[word][byte], take_scratch());
  }
}

void RegisterBlock::exchange(Register finished, int distance) {
  pointer.reach(out, spilled_bytes);
  pointer.load(out, words[spilled][first_spilled], spilled_bytes);
  pointer.store(out, spilled_bytes + distance, finished);
  scratch = Scratch{finished};
}

void RegisterBlock::add_to_spilled_word(Addend addend) {
  add_bytes(spilled, addend, 0, 6);
  const Word& word = words[spilled];
  const Register free = take_scratch();
  pointer.load(out, free, addend.of_byte(6));
  pointer.load(out, word[7], addend.of_byte(7));
  out.op("pop r{}", word[6]);
  out.op("{} r{}, r{}", sum_step(direction, 6), word[6], free);
  out.op("pop r{}", free);
  if (direction == Direction::encrypt) return out.op("adc r{}, r{}", word[7], free);
  out.op("sbc r{}, r{}", free, word[7]);
  out.op("mov r{}, r{}", word[7], free);
}

void RegisterBlock::close_window() {
  out.op("pop r{}", take_scratch());
  scratch.reset();
}

}  // namespace roundfold::generators::avr
