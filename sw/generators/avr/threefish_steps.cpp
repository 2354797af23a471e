#include "sw/generators/avr/threefish_steps.hpp"

#include <algorithm>

namespace roundfold::generators::avr {
namespace {

constexpr Register first_upper_register = 16;
constexpr int bytes = word_bytes;

}  // namespace

int ContextLayout::key(std::size_t index) const {
  return static_cast<int>(word_bytes * (index % (words + 1)));
}

int ContextLayout::tweak(std::size_t index) const {
  return key(words) + static_cast<int>(word_bytes * (1 + index % 3));
}

std::vector<int> ContextLayout::addends(SubkeyWord place) const {
  std::vector<int> offsets{key(place.subkey + place.word)};
  if (place.word == words - 3) offsets.push_back(tweak(place.subkey));
  if (place.word == words - 2) offsets.push_back(tweak(place.subkey + 1));
  return offsets;
}

Mix mix_of(const ThreefishConstants& constants, std::size_t round, std::size_t first) {
  const auto word_at = [&](std::size_t place) {
    for (std::size_t i = 0; i < round % 4; ++i) place = constants.permutation[place];
    return place;
  };
  std::size_t pair = 0;
  while (word_at(2 * pair) != first) ++pair;
  return {first, word_at(2 * pair + 1), constants.rotations[round % 8][pair]};
}

void begin_function(Listing& out, Direction direction, std::string_view saved) {
  out.blank();
  out.line("public THREEFISH({})", direction == Direction::encrypt ? "encrypt" : "decrypt");
  out.op("save {}", saved);
}

void end_function(Listing& out, std::string_view saved) {
  out.op("clr r1");
  out.op("restore {}", saved);
  out.op("ret");
}

void apply_mix(Listing& out, Direction direction, Word& first, Word& second, int rotation,
               std::optional<Scratch>& scratch) {
  if (direction == Direction::decrypt) {
    xor_into(out, second, first);
    rotate_left(out, second, -rotation, scratch);
  }
  for (std::size_t i = 0; i < word_bytes; ++i) {
    out.op("{} r{}, r{}", sum_step(direction, i), first[i], second[i]);
  }
  if (direction == Direction::encrypt) {
    rotate_left(out, second, rotation, scratch);
    xor_into(out, second, first);
  }
}

void apply_number(Listing& out, Direction direction, const Word& word, std::size_t number,
                  Register scratch) {
  if (number == 0) return;
  const bool takes_constants = std::ranges::min(word) >= first_upper_register;
  const std::uint64_t subtrahend = direction == Direction::encrypt ? -number : number;
  for (std::size_t i = 0; i < word_bytes; ++i) {
    if (takes_constants) {
      out.op("{} r{}, {}", i == 0 ? "subi" : "sbci", word[i], subtrahend >> (8 * i) & 0xFF);
      continue;
    }
    if (i < 2) out.op("ldi r{}, {}", scratch, i == 0 ? number : 0);
    out.op("{} r{}, r{}", sum_step(direction, i), word[i], scratch);
  }
}

void make_key_parity(Listing& out, const ThreefishConstants& constants, const ContextLayout& layout,
                     Pointer& pointer) {
  for (int i = 0; i < bytes; ++i) {
    out.op("ldi r16, {}", constants.parity >> (8 * i) & 0xFF);
    pointer.load_next(out, 17);
    out.op("eor r16, r17");
    for (std::size_t word = 1; word < layout.words; ++word) {
      pointer.load(out, 17, layout.key(word) + i);
      out.op("eor r16, r17");
    }
    pointer.store(out, layout.key(layout.words) + i, 16);
  }
}

void make_tweak_parity(Listing& out, const ContextLayout& layout, Pointer& pointer) {
  pointer.reach(out, layout.tweak(0), 3 * bytes);
  for (int i = 0; i < bytes; ++i) {
    pointer.load(out, 16, layout.tweak(0) + i);
    pointer.load(out, 17, layout.tweak(1) + i);
    out.op("eor r16, r17");
    pointer.store(out, layout.tweak(2) + i, 16);
  }
}

void fetch_pointer(Listing& out, int depth, Register scratch) {
  out.op("get_stack_pointer Z_PAIR");
  follow_pointer(out, depth, scratch);
}

void follow_pointer(Listing& out, int depth, Register scratch) {
  Pointer stack(0, depth);
  stack.reach(out, depth + 1, 2);
  stack.load(out, scratch, depth + 1);
  stack.load(out, z_high, depth + 2);
  out.op("mov r{}, r{}", z_low, scratch);
}

}  // namespace roundfold::generators::avr
