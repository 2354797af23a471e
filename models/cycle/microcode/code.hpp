// An assembler whose code knows its inverse, so that each sub-cipher is written once for both
// directions. `x += y >> 3` is code, as is a list of code in braces, which backward runs in
// reverse.
#pragma once

#include <initializer_list>
#include <vector>

#include "models/cycle/microcode/instruction.hpp"

namespace roundfold::hpc::microcode {

// Operands

struct Distance {
  Shift shift;
  int amount;
};

constexpr Distance by_index(int plus = 0) { return {Shift::by_index, plus}; }
constexpr Distance by_low_index(int plus = 0) { return {Shift::by_low_index, plus}; }

Operand operator<<(Operand operand, Distance distance);
Operand operator>>(Operand operand, Distance distance);
Operand operator<<(Operand operand, int distance);
Operand operator>>(Operand operand, int distance);
Operand rotated_right(Operand operand, int distance);

// Any byte, shifted left by any distance.
Operand number(unsigned value);

constexpr Operand table(std::uint8_t offset = 0) { return {Mode::table, offset}; }
constexpr Operand port(Port name) { return {Mode::port, static_cast<std::uint8_t>(name)}; }

// Code

// Until it is placed, a jump holds the distance to its target.
struct Line {
  Instruction instruction;
  std::ptrdiff_t reach = 0;
};

using Lines = std::vector<Line>;

struct Code {
  Code() = default;
  Code(std::initializer_list<Code> steps);

  Lines forward;
  Lines backward;
};

// These three are undone by their opposites, which is right if the source does not depend on the
// destination, or if shifting it twice as far would leave nothing.
Code operator+=(Operand destination, Operand source);
Code operator-=(Operand destination, Operand source);
Code operator^=(Operand destination, Operand source);

// These are the same in both directions.
Code operator&=(Operand destination, Operand source);
Code operator|=(Operand destination, Operand source);
Code set(Operand destination, Operand source);
Code test(Operand destination, Operand source);
Code compare(Operand destination, Operand source);
Code index(Operand source, std::uint8_t flip = 0);
Code add_index(Operand source);
Code bank(Operand source);
Code accept(Port data);
Code offer(Operand source, bool last, bool error = false);
Code leave();

// Code whose inverse is spelled out. Both are run forward.
Code undone_by(const Code& forward, const Code& backward);

Code inverse(const Code& code);

// In both directions `before` comes first and `after` last, and both run forward.
Code around(const Code& before, const Code& body, const Code& after);

// `preparation` works out values from registers that `body` leaves alone.
Code given(const Code& preparation, const Code& body);

// `check` sets the flags.
Code when(const Code& check, Condition condition, const Code& body);
Code either(const Code& check, Condition condition, const Code& body, const Code& otherwise);
Code repeat_while(const Code& body, const Code& check, Condition condition);

// From `first` up to just before `end`, which must lie beyond it.
Code count(Operand counter, Operand first, Operand end, const Code& body, Operand step = number(1));

}  // namespace roundfold::hpc::microcode
