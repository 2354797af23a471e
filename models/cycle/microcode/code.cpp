#include "models/cycle/microcode/code.hpp"

#include <stdexcept>

namespace roundfold::hpc::microcode {
namespace {

Lines joined(std::initializer_list<Lines> parts) {
  Lines lines;
  for (const Lines& part : parts) lines.insert(lines.end(), part.begin(), part.end());
  return lines;
}

Code both(Lines forward, Lines backward) {
  Code code;
  code.forward = std::move(forward);
  code.backward = std::move(backward);
  return code;
}

// Applies `wrap` to the lines of each direction.
template <typename Wrap>
Code each_way(const Code& code, Wrap wrap) {
  return both(wrap(code.forward), wrap(code.backward));
}

Code single(Operation operation, Operand destination, Operand source) {
  if (destination.mode > Mode::table || destination.field >= 64) {
    throw std::logic_error("microcode has a destination that no instruction can hold");
  }
  const Lines lines{{{operation, destination, source}}};
  return both(lines, lines);
}

Operand field(unsigned value) { return {Mode::direct, static_cast<std::uint8_t>(value)}; }

Condition opposite(Condition condition) {
  return static_cast<Condition>(static_cast<unsigned>(condition) ^ 4);
}

Lines jump(Condition condition, std::ptrdiff_t reach) {
  return {{{Operation::jump, field(static_cast<unsigned>(condition))}, reach}};
}

Lines skip(Condition condition, const Lines& lines) {
  return joined({jump(condition, std::ssize(lines) + 1), lines});
}

Operand shifted(Operand operand, Distance distance, bool left) {
  operand.shift = distance.shift;
  operand.left = left;
  operand.amount = static_cast<std::uint8_t>(distance.amount & 63);
  return operand;
}

}  // namespace

Operand operator<<(Operand operand, Distance distance) { return shifted(operand, distance, true); }
Operand operator>>(Operand operand, Distance distance) { return shifted(operand, distance, false); }

Operand operator<<(Operand operand, int distance) {
  return operand << Distance{Shift::fixed, distance};
}

Operand operator>>(Operand operand, int distance) {
  return operand >> Distance{Shift::fixed, distance};
}

Operand rotated_right(Operand operand, int distance) {
  return operand >> Distance{Shift::rotating, distance};
}

Operand number(unsigned value) {
  int distance = 0;
  for (; value > 255; value /= 2, ++distance) {
    if (value % 2 != 0) throw std::logic_error("microcode has a number wider than a byte");
  }
  const Operand byte{Mode::immediate, static_cast<std::uint8_t>(value)};
  return distance == 0 ? byte : byte << distance;
}

Code::Code(std::initializer_list<Code> steps) {
  for (const Code& step : steps) forward = joined({forward, step.forward});
  for (const Code& step : steps) backward = joined({step.backward, backward});
}

Code operator+=(Operand destination, Operand source) {
  return undone_by(single(Operation::add, destination, source),
                   single(Operation::subtract, destination, source));
}

Code operator-=(Operand destination, Operand source) { return inverse(destination += source); }

Code operator^=(Operand destination, Operand source) {
  return single(Operation::bit_xor, destination, source);
}

Code operator&=(Operand destination, Operand source) {
  return single(Operation::bit_and, destination, source);
}

Code operator|=(Operand destination, Operand source) {
  return single(Operation::bit_or, destination, source);
}

Code set(Operand destination, Operand source) {
  return single(Operation::move, destination, source);
}

Code test(Operand destination, Operand source) {
  return single(Operation::test, destination, source);
}

Code compare(Operand destination, Operand source) {
  return single(Operation::compare, destination, source);
}

Code index(Operand source, std::uint8_t flip) {
  return single(Operation::index, field(flip), source);
}

Code add_index(Operand source) { return single(Operation::add_index, {}, source); }
Code bank(Operand source) { return single(Operation::bank, {}, source); }
Code leave() { return single(Operation::ret, {}, number(0)); }

Code accept(Port data) {
  return single(Operation::accept, field(data == Port::key_data ? 1 : 0), number(0));
}

Code offer(Operand source, bool last, bool error) {
  return single(Operation::offer, field((error ? 2 : 0) + (last ? 1 : 0)), source);
}

Code undone_by(const Code& forward, const Code& backward) {
  return both(forward.forward, backward.forward);
}

Code inverse(const Code& code) { return both(code.backward, code.forward); }

Code around(const Code& before, const Code& body, const Code& after) {
  return each_way(body, [&](const Lines& lines) {
    return joined({before.forward, lines, after.forward});
  });
}

Code given(const Code& preparation, const Code& body) { return around(preparation, body, {}); }

Code when(const Code& check, Condition condition, const Code& body) {
  return given(
      check, each_way(body, [&](const Lines& lines) { return skip(opposite(condition), lines); }));
}

Code either(const Code& check, Condition condition, const Code& body, const Code& otherwise) {
  const auto branches = [&](const Lines& first, const Lines& second) {
    const Lines leaving = jump(Condition::always, std::ssize(second) + 1);
    return joined({skip(opposite(condition), joined({first, leaving})), second});
  };
  return given(check, both(branches(body.forward, otherwise.forward),
                           branches(body.backward, otherwise.backward)));
}

Code repeat_while(const Code& body, const Code& check, Condition condition) {
  return each_way(around({}, body, check), [&](const Lines& lines) {
    return joined({lines, jump(condition, -std::ssize(lines))});
  });
}

Code count(Operand counter, Operand first, Operand end, const Code& body, Operand step) {
  const Code turn{body, counter += step};
  const auto run = [&](const Code& code, Operand from, Operand to) {
    return Code{set(counter, from), repeat_while(code, compare(counter, to), Condition::not_zero)};
  };
  return undone_by(run(turn, first, end), run(inverse(turn), end, first));
}

}  // namespace roundfold::hpc::microcode
