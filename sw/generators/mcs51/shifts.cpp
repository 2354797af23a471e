#include "sw/generators/mcs51/shifts.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace roundfold::generators::mcs51 {
namespace {

// How to move a word left by 1 to 7 bits. A plan that goes down moves it left by a byte first.
struct Plan {
  bool upward;
  bool by_nibble;
  bool by_bit;
  bool twice;

  [[nodiscard]] int extra_bytes() const { return upward ? 0 : 1; }

  // The byte whose bits enter byte `first`.
  [[nodiscard]] int neighbour_of(int first) const { return upward ? first - 1 : first + 1; }

  [[nodiscard]] std::vector<int> order(int low, int high) const {
    std::vector<int> bytes;
    for (int i = low; i <= high; ++i) bytes.push_back(upward ? i : low + high - i);
    return bytes;
  }

  // With that neighbour in the accumulator.
  void prime(Listing& out) const {
    if (by_nibble && upward) out.op("swap a");
    if (by_nibble) out.op("mov r1, a");
    if (by_nibble && by_bit && !upward) out.op("swap a");
    if (by_bit) out.op("{} a", upward ? "rlc" : "rrc");
  }

  void prime_with_zero(Listing& out) const {
    if (by_nibble) out.op("mov r1, #0");
    if (by_bit) out.op("clr c");
  }

  void move_byte(Listing& out) const {
    if (by_nibble && upward) out.op("swap a");
    if (by_nibble) out.op("xchd a, @r0");
    if (by_nibble && !upward) out.op("swap a");
    if (by_bit) out.op("{} a", upward ? "rlc" : "rrc");
  }
};

Plan plan_for(int bits) {
  constexpr std::array<Plan, 7> plans{{
      {.upward = true, .by_nibble = false, .by_bit = true, .twice = false},
      {.upward = true, .by_nibble = false, .by_bit = true, .twice = true},
      {.upward = false, .by_nibble = true, .by_bit = true, .twice = false},
      {.upward = true, .by_nibble = true, .by_bit = false, .twice = false},
      {.upward = true, .by_nibble = true, .by_bit = true, .twice = false},
      {.upward = false, .by_nibble = false, .by_bit = true, .twice = true},
      {.upward = false, .by_nibble = false, .by_bit = true, .twice = false},
  }};
  return plans.at((bits & 7) - 1);
}

void mix_byte(Listing& out, const Words& words, std::size_t byte) {
  for (const Word& word : words) {
    if (word[byte] != zero) read(out, "xrl", word[byte]);
  }
}

void rotate_once(Listing& out, Word& word, const Plan& plan, const Mixed& mixed) {
  const auto bytes = plan.order(0, static_cast<int>(word.size()) - 1);
  read(out, "mov", word[bytes.back()]);
  mix_byte(out, mixed.before, bytes.back());
  plan.prime(out);
  sweep(out, word, {bytes.begin(), bytes.end()}, [&](std::size_t i) {
    mix_byte(out, mixed.before, i);
    plan.move_byte(out);
    mix_byte(out, mixed.after, i);
  });
}

// The bytes of a shifted word that may differ from zero, by their places, even outside the word.
using SparseWord = std::map<int, Operand>;

void shift_once(Listing& out, const SparseWord& source, const Plan& plan, int low, int high,
                const std::function<void(int byte)>& take) {
  const auto bytes = plan.order(low, high);
  if (const auto neighbour = source.find(plan.neighbour_of(bytes.front()));
      neighbour != source.end()) {
    read(out, "mov", neighbour->second);
    plan.prime(out);
  } else {
    plan.prime_with_zero(out);
  }
  for (const int i : bytes) {
    source.contains(i) ? read(out, "mov", source.at(i)) : out.op("clr a");
    plan.move_byte(out);
    take(i);
  }
}

SparseWord shift_to_scratch(Listing& out, const SparseWord& source, const Plan& plan, int low,
                            int high, const std::function<Operand(int byte)>& place_of) {
  SparseWord result;
  shift_once(out, source, plan, low, high, [&](int i) { write(out, result[i] = place_of(i)); });
  return result;
}

}  // namespace

void prepare_nibble_cell(Listing& out) { out.op("mov r0, #ar1"); }

void rotate(Listing& out, Word& word, int bits, const Mixed& mixed) {
  if (bits % 8 == 0) {
    for (const Word& other : mixed.before) combine(out, Operation::exclusive_or, word, other);
    word = rotated_bytes(word, bits / 8);
    for (const Word& other : mixed.after) combine(out, Operation::exclusive_or, word, other);
    return;
  }
  const Plan plan = plan_for(bits);
  const int bytes = whole_bytes(bits) + plan.extra_bytes();
  word = rotated_bytes(word, bytes);
  Words before;
  for (const Word& other : mixed.before) before.push_back(rotated_bytes(other, bytes));

  if (!plan.twice) return rotate_once(out, word, plan, {before, mixed.after});
  rotate_once(out, word, plan, {.before = before});
  rotate_once(out, word, plan, {.after = mixed.after});
}

void combine_shifted(Listing& out, Operation operation, Word& target, const Word& source, int bits,
                     const Word& scratch) {
  if (bits % 8 == 0) return combine(out, operation, target, shifted_bytes(source, bits / 8));

  const Plan plan = plan_for(bits);
  const int size = static_cast<int>(source.size());
  const int bytes = whole_bytes(bits);
  const int low = std::max(bytes, 0);
  const int high = std::min(bytes + size, size - 1);
  const auto in_scratch = [&](int i) { return scratch.at(plan.upward ? i - low + 1 : i - low); };

  SparseWord moved;
  for (int i = 0; i < size; ++i) moved[i + bytes + plan.extra_bytes()] = source[i];
  if (plan.twice) {
    const int first_low = plan.upward ? std::max(low - 1, bytes) : low;
    const int first_high = plan.upward ? high : std::min(high + 1, bytes + size);
    moved = shift_to_scratch(out, moved, plan, first_low, first_high, in_scratch);
  }

  const bool overtakes_source = target == source && !plan.twice && plan.upward == (bits > 0);
  // A sum can be made on the way too, if the shift leaves the carry alone.
  const bool reaches_all = high == size - 1 && (low == 0 || operation != Operation::copy);
  const bool on_the_way = operation == Operation::exclusive_or || (!plan.by_bit && reaches_all);
  if (on_the_way && !overtakes_source) {
    return shift_once(out, moved, plan, low, high,
                      [&](int i) { absorb(out, operation, target[i], i == low); });
  }
  Word shifted(size, zero);
  for (const auto& [i, place] : shift_to_scratch(out, moved, plan, low, high, in_scratch)) {
    shifted[i] = place;
  }
  combine(out, operation, target, shifted);
}

void multiply(Listing& out, const Word& product, const Word& source, std::size_t first,
              std::size_t last) {
  out.op("mov b, r2");
  for (std::size_t i = first; i <= last; ++i) {
    read(out, "mov", source[i]);
    out.op("mul ab");
    absorb(out, i == first ? Operation::copy : Operation::inclusive_or, product[i], false);
    if (i == last) break;
    out.op("mov a, r2");
    out.op("xch a, b");
    write(out, product[i + 1]);
  }
  out.op("mov {}, b", product[last + 1]);
}

}  // namespace roundfold::generators::mcs51
