#include "sw/generators/avr/words.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace roundfold::generators::avr {
namespace {

constexpr int displacements = 64;

void shift_left(Listing& out, const Word& word) {
  out.op("lsl r{}", word.front());
  for (const Register byte : word | std::views::drop(1)) out.op("rol r{}", byte);
}

void shift_right_through_carry(Listing& out, const Word& word) {
  for (const Register byte : word | std::views::reverse) out.op("ror r{}", byte);
}

void rotate_one_bit_left(Listing& out, const Word& word, std::optional<Scratch>& scratch) {
  if (!scratch) {
    out.op("bst r{}, 7", word.back());
    shift_left(out, word);
    out.op("bld r{}, 0", word.front());
    return;
  }
  if (!scratch->is_zero) out.op("clr r{}", scratch->number);
  scratch->is_zero = true;
  shift_left(out, word);
  out.op("adc r{}, r{}", word.front(), scratch->number);
}

void rotate_bits_right(Listing& out, const Word& word, int bits, std::optional<Scratch>& scratch) {
  if (scratch && bits > 1) {
    out.op("mov r{}, r{}", scratch->number, word.front());
    scratch->is_zero = false;
    for (int bit = 0; bit < bits; ++bit) {
      out.op("lsr r{}", scratch->number);
      shift_right_through_carry(out, word);
    }
    return;
  }
  for (int bit = 0; bit < bits; ++bit) {
    out.op("bst r{}, 0", word.front());
    shift_right_through_carry(out, word);
    out.op("bld r{}, 7", word.back());
  }
}

}  // namespace

Word consecutive(Register first, std::size_t bytes) {
  Word word(bytes);
  std::iota(word.begin(), word.end(), first);
  return word;
}

Word turned(Word word, int bytes) {
  const auto size = static_cast<int>(word.size());
  std::ranges::rotate(word, word.end() - (bytes % size + size) % size);
  return word;
}

std::string_view sum_step(Direction direction, std::size_t byte) {
  if (direction == Direction::encrypt) return byte == 0 ? "add" : "adc";
  return byte == 0 ? "sub" : "sbc";
}

void xor_into(Listing& out, const Word& target, const Word& source) {
  for (std::size_t i = 0; i < target.size(); ++i) out.op("eor r{}, r{}", target[i], source[i]);
}

void rotate_left(Listing& out, Word& word, int bits, std::optional<Scratch>& scratch) {
  const auto word_bits = static_cast<int>(8 * word.size());
  bits = (bits + word_bits) % word_bits;
  // Four bits cost the same either way. With an odd number of bytes, eight rounds of Threefish-256
  // bring each byte back to its register, so that a loop needs no moves.
  const int bytes = bits % 8 == 4 ? bits / 8 | 1 : (bits + 4) / 8;
  word = turned(word, bytes);
  const int rest = bits - 8 * bytes;
  for (int bit = 0; bit < rest; ++bit) rotate_one_bit_left(out, word, scratch);
  rotate_bits_right(out, word, -rest, scratch);
}

void move_all(Listing& out, Word from, const Word& to, Register scratch) {
  const auto places = std::views::iota(std::size_t{0}, to.size());
  const auto is_pending = [&](std::size_t i) { return from[i] != to[i]; };
  const auto is_ready = [&](std::size_t i) { return std::ranges::count(from, to[i]) == 0; };
  while (from != to) {
    const auto ready = std::ranges::find_if(places, is_ready);
    // If none is ready, only cycles are left, and the scratch register breaks one.
    const std::size_t i =
        ready != places.end() ? *ready : *std::ranges::find_if(places, is_pending);
    const Register target = ready != places.end() ? to[i] : scratch;
    out.op("mov r{}, r{}", target, from[i]);
    from[i] = target;
  }
}

void Pointer::reach(Listing& out, int offset, int bytes) {
  if (offset >= position_ && offset + bytes <= position_ + displacements) return;
  // As far as it can go, since the next access is likely to be further that way.
  const int wanted = offset < position_ ? offset + bytes - displacements : offset;
  const int position = std::clamp(wanted, 0, highest_);
  out.op("add_constant Z_PAIR, {}", position - position_);
  position_ = position;
}

void Pointer::load(Listing& out, Register target, int offset) const {
  out.op("ldd r{}, Z + {}", target, offset - position_);
}

void Pointer::store(Listing& out, int offset, Register source) {
  reach(out, offset);
  out.op("std Z + {}, r{}", offset - position_, source);
}

void Pointer::load_next(Listing& out, Register target) {
  out.op("ld r{}, Z+", target);
  ++position_;
}

}  // namespace roundfold::generators::avr
