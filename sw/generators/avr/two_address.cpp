#include "sw/generators/avr/two_address.hpp"

#include <algorithm>
#include <bit>

namespace roundfold::generators::avr {
namespace {

using sboxes::input_count;
using Set = std::uint64_t;

constexpr Set only(std::size_t member) { return Set{1} << member; }

std::string_view mnemonic_of(const sboxes::Gate& gate) {
  if (gate.function == sboxes::a_xor_b) return "eor";
  return gate.function == sboxes::a_and_b ? "and" : "or";
}

class Scheduler {
 public:
  explicit Scheduler(const sboxes::Circuit& circuit) : circuit_(circuit) {
    const std::size_t gates = circuit.gates.size();
    program_.instructions.reserve(2 * gates);
    for (std::size_t gate = 0; gate < gates; ++gate) {
      for (const auto operand : operands_of(gate)) readers_[operand] |= only(gate);
    }
    // An output has one more reader, which never comes.
    for (const auto output : circuit.outputs) readers_[output] |= only(gates);
    waiting_ = only(gates) - 1;
  }

  SlotProgram run() {
    while (waiting_ != 0) place(next_gate());
    for (std::size_t i = 0; i < 4; ++i) program_.outputs[i] = slot_of_[circuit_.outputs[i]];
    return std::move(program_);
  }

 private:
  static constexpr std::size_t most_signals = input_count + 64;

  [[nodiscard]] std::array<std::size_t, 2> operands_of(std::size_t gate) const {
    return {circuit_.gates[gate].inputs[0], circuit_.gates[gate].inputs[1]};
  }

  [[nodiscard]] bool exists(std::size_t signal) const {
    return signal < input_count || (waiting_ & only(signal - input_count)) == 0;
  }

  // A gate that is the last to read an operand needs no copy, so it goes first.
  [[nodiscard]] std::size_t next_gate() const {
    for (Set rest = waiting_; rest != 0; rest &= rest - 1) {
      const auto gate = static_cast<std::size_t>(std::countr_zero(rest));
      const auto [a, b] = operands_of(gate);
      const bool is_last_reader = readers_[a] == only(gate) || readers_[b] == only(gate);
      if (exists(a) && exists(b) && is_last_reader) return gate;
    }
    return static_cast<std::size_t>(std::countr_zero(waiting_));
  }

  void place(std::size_t gate) {
    auto [a, b] = operands_of(gate);
    waiting_ &= ~only(gate);
    readers_[a] &= ~only(gate);
    readers_[b] &= ~only(gate);
    if (readers_[a] != 0) std::swap(a, b);

    std::size_t target = slot_of_[a];
    if (readers_[a] != 0) {
      target = static_cast<std::size_t>(std::countr_one(busy_slots_));
      busy_slots_ |= only(target);
      program_.slots = std::max(program_.slots, target + 1);
      program_.instructions.push_back({"mov", target, slot_of_[a]});
    }
    program_.instructions.push_back({mnemonic_of(circuit_.gates[gate]), target, slot_of_[b]});
    if (readers_[b] == 0 && a != b) busy_slots_ &= ~only(slot_of_[b]);
    slot_of_[input_count + gate] = target;
  }

  const sboxes::Circuit& circuit_;
  std::array<Set, most_signals> readers_{};  // the gates that have yet to read each signal
  std::array<std::size_t, most_signals> slot_of_{0, 1, 2, 3};
  Set waiting_ = 0;
  Set busy_slots_ = only(input_count) - 1;
  SlotProgram program_;
};

}  // namespace

SlotProgram two_address_program(const sboxes::Circuit& circuit) { return Scheduler(circuit).run(); }

}  // namespace roundfold::generators::avr
