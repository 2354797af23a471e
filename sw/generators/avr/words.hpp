// Arithmetic on words that are held in registers, and a pointer whose value the generator follows.
#pragma once

#include <optional>
#include <vector>

#include "sw/generators/listing.hpp"

namespace roundfold::generators::avr {

using Register = int;

// From the lowest byte up. A rotation by whole bytes only reorders it.
using Word = std::vector<Register>;

inline constexpr Register z_low = 30;
inline constexpr Register z_high = 31;

enum class Direction { encrypt, decrypt };

// A register that holds nothing of value.
struct Scratch {
  Register number;
  bool is_zero = false;
};

Word consecutive(Register first, std::size_t bytes);

// The same registers, read as the word rotated left by whole bytes.
Word turned(Word word, int bytes);

// Byte `byte` of an addition, or of the subtraction that undoes it.
std::string_view sum_step(Direction direction, std::size_t byte);

void xor_into(Listing& out, const Word& target, const Word& source);

// Right, if `bits` is negative. A scratch register saves up to a cycle for each bit.
void rotate_left(Listing& out, Word& word, int bits, std::optional<Scratch>& scratch);

// Copies from[i] to to[i], as though all at once.
void move_all(Listing& out, Word from, const Word& to, Register scratch);

// Z, as an offset into a structure. An access reaches 63 bytes beyond it.
class Pointer {
 public:
  // It never moves below 0 or above `highest`.
  explicit Pointer(int position = 0, int highest = 0) : position_(position), highest_(highest) {}

  // Moves Z, if it must, which changes the carry.
  void reach(Listing& out, int offset, int bytes = 1);

  void load(Listing& out, Register target, int offset) const;
  void store(Listing& out, int offset, Register source);

  // Loads the byte that Z points at, and moves on for nothing.
  void load_next(Listing& out, Register target);

 private:
  int position_;
  int highest_;
};

}  // namespace roundfold::generators::avr
