// A block of Threefish-256 that fills all 32 registers.
//
// A subkey needs a pointer and a scratch register, so it is added in a window, during which three
// bytes are spilled to the stack. They start as the top of one word, the last to get its subkey.
// One of them is exchanged for a byte that is finished, and the other two come back as the pointer
// is done with. Every byte ends in the register that it started in.
#pragma once

#include <array>

#include "sw/generators/avr/threefish_steps.hpp"

namespace roundfold::generators::avr {

// A word in memory, whose bytes may lie apart.
struct Addend {
  int offset;
  int stride = 1;

  [[nodiscard]] int of_byte(std::size_t byte) const {
    return offset + stride * static_cast<int>(byte);
  }
};

struct RegisterBlock {
  static constexpr int spilled_bytes = 3;
  static constexpr std::size_t first_spilled = word_bytes - spilled_bytes;
  static constexpr std::array<std::size_t, spilled_bytes> spill_order{5, 7, 6};

  // The spilled word is 0 or 2, which never rotate. Word 3 is in registers that take constants.
  RegisterBlock(Listing& listing, Direction way, std::size_t word_to_spill);

  [[nodiscard]] bool is_spilled(std::size_t word, std::size_t byte) const {
    return word == spilled && byte >= first_spilled;
  }

  // For a use that leaves some value in it.
  Register take_scratch();

  void mix(const Mix& mix);

  // From and to the block at Z. Loading the spilled word opens a window, and storing it needs one.
  void load_word(std::size_t word);
  void store_word(std::size_t word);

  // Frees Z and a scratch register.
  void open_window();

  // Adds the bytes from `first` up to `last`, or subtracts them to decrypt. The carry comes from
  // the byte before.
  void add_bytes(std::size_t word, Addend addend, std::size_t first = 0,
                 std::size_t last = word_bytes);

  // With Z at the stack: brings back the deepest spilled byte, and puts `finished` in its place, or
  // so many bytes above.
  void exchange(Register finished, int distance = 0);

  // Uses up Z. The finished byte is then the only one on the stack.
  void add_to_spilled_word(Addend addend);

  void close_window();

  Listing& out;
  Direction direction;
  std::size_t spilled;
  std::array<Word, 4> words;
  std::optional<Scratch> scratch;
  Pointer pointer;
};

}  // namespace roundfold::generators::avr
