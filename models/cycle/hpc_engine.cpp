#include "models/cycle/hpc_engine.hpp"

#include <algorithm>
#include <bit>

#include "models/cycle/beat_rules.hpp"
#include "models/reference/hpc.hpp"

namespace roundfold::hpc {
namespace {

using microcode::Mode;
using microcode::Port;
using microcode::Shift;

constexpr std::size_t program_address_bits = 11;
constexpr std::size_t stack_depth = 3;

std::size_t first_register(const CoreShape& shape) { return shape.any_size() ? 5 * 256 : 256; }

bool is_literal(const microcode::Operand& operand) { return operand.mode >= Mode::immediate; }

constexpr Word low_bits(Word value, std::size_t bits) { return value & ((Word{1} << bits) - 1); }

}  // namespace

Engine::Engine(const CoreShape& shape)
    : program_(shape.any_size() ? microcode::any_program(shape.revision)
                                : microcode::key_program(shape.revision)),
      whole_cipher_(shape.any_size()),
      decrypts_(shape.any_size() && shape.both_directions),
      setting_(shape.any_size() ? shape.buffer_bits / 64 : sub_cipher_for(shape.block_bits)),
      first_register_(first_register(shape)),
      address_mask_(std::bit_ceil(words_for(shape)) - 1),
      words_q_(words_for(shape)) {}

std::size_t Engine::words_for(const CoreShape& shape) {
  return first_register(shape) + microcode::register_count +
         (shape.any_size() ? shape.buffer_bits / 64 : 8);
}

void Engine::probe(const ProbeScope& scope) const {
  scope.add("wiping_q", wiping_q_);
  scope.add("second_q", now_.second_q);

  const ProbeScope intake = scope.inside("u_intake");
  intake.add("status_q", intake_.status_q);
  intake.add("open_q", intake_.open_q);
  intake.add("refused_q", intake_.refused_q);
  intake.add("decrypt_q", intake_.decrypt_q);

  const ProbeScope wiped = scope.once(wiped_);
  wiped.add("u_sequencer.following_q", fetch_.following_q);
  wiped.add("u_sequencer.stack_q", fetch_.stack_q);
  const ProbeScope rom = wiped.inside(whole_cipher_ ? "g_any.u_program" : "g_key.u_program");
  rom.add("word_q", fetch_.word_q);
  rom.add("late_word_q", fetch_.late_word_q);
  rom.add("is_late_q", fetch_.is_late_q);

  ProbeScope work = scope;
  work.context = [this] { return "instruction " + std::to_string(fetch_.following_q - 1); };
  work.add("operation_q", now_.operation_q);
  work.add("index_q", now_.index_q);
  work.add("bank_q", now_.bank_q);
  work.add("rotation_q", now_.rotation_q);
  work.add("keep_right_q", now_.keep_right_q);
  work.add("keep_left_q", now_.keep_left_q);
  work.add("address_q", address_q_);
  work.add("operand_q", now_.operand_q);
  work.once(wiped_).add("read_q", read_q_);
  work.add("zero_q", now_.zero_q);
  work.add("negative_q", now_.negative_q);
  work.once(wiped_).add("words_q", words_q_.front(), words_q_.size() * sizeof(Word));
}

Outputs Engine::outputs(bool clear) const {
  const bool accepts = !clear && now_.operation_q == Operation::accept;
  const bool offers = now_.operation_q == Operation::offer;
  const bool low_flag = (address_q_ & 1) != 0;
  return {.key_ready = accepts && low_flag,
          .in_ready = accepts && !low_flag,
          .out_valid = offers,
          .out_last = offers && low_flag,
          .out_error = offers && (address_q_ & 2) != 0,
          .out_data = {offers ? now_.operand_q : 0}};
}

std::uint16_t Engine::address_of(const Operand& operand) const {
  std::size_t address = first_register_;
  if (operand.mode == Mode::direct) address += operand.field;
  if (operand.mode == Mode::indexed) address += operand.field + now_.index_q;
  if (operand.mode == Mode::table)
    address = 256 * now_.bank_q + (operand.field + now_.index_q) % 256;
  return static_cast<std::uint16_t>(address & address_mask_);
}

Word Engine::port_value(const Inputs& inputs) const {
  switch (static_cast<Port>(instruction_.source.field)) {
    case Port::in_data:
      return inputs.in_data[0];
    case Port::key_data:
      return inputs.key_data[0];
    case Port::in_valid:
      return inputs.in_valid ? 1 : 0;
    case Port::key_valid:
      return inputs.key_valid ? 1 : 0;
    case Port::status:
      return intake_.status_q;
    case Port::refused:
      return intake_.refused_q ? 1 : 0;
    case Port::decrypt:
      return intake_.decrypt_q ? 1 : 0;
    default:
      return setting_;
  }
}

Engine::Intake Engine::after_accept(const Inputs& inputs) const {
  const bool is_key = static_cast<Port>(instruction_.source.field) == Port::key_data;
  Intake next = intake_;
  next.status_q = 0;
  if (!(is_key ? inputs.key_valid : inputs.in_valid)) return next;

  const bool last = is_key ? inputs.key_last : inputs.in_last;
  const std::uint32_t bits = is_key ? inputs.key_bits : inputs.in_bits;
  next.status_q = static_cast<std::uint16_t>(
      microcode::status_valid | (last ? microcode::status_last | std::min(bits, 64U) : 64));
  next.open_q = !last;

  const bool is_first = !intake_.open_q;
  if (is_first) {
    const bool asks_decryption = !is_key && inputs.in_decrypt;
    next.decrypt_q = asks_decryption && decrypts_;
    next.refused_q = asks_decryption && !decrypts_;
  }
  constexpr BeatRules rules{.width = 64, .unit = 1};
  if (!(is_key ? is_legal_key_beat(inputs, rules, is_first) : rules.allow(last, bits))) {
    next.refused_q = true;
  }
  return next;
}

// For a source in RAM this is a constant that nothing uses.
Word Engine::literal(const Inputs& inputs) const {
  const Operand& source = instruction_.source;
  if (source.mode == Mode::immediate) return source.field;
  if (source.mode == Mode::port) return port_value(inputs);
  const std::size_t offset = source.mode == Mode::indexed_constant ? now_.index_q % 16 : 0;
  const std::size_t place = source.field % 64 + offset;
  return place < program_.constants().size() ? program_.constants()[place] : 0;
}

Word Engine::result() const {
  switch (now_.operation_q) {
    case Operation::add:
      return read_q_ + now_.operand_q;
    case Operation::subtract:
    case Operation::compare:
      return read_q_ - now_.operand_q;
    case Operation::bit_xor:
      return read_q_ ^ now_.operand_q;
    case Operation::bit_or:
      return read_q_ | now_.operand_q;
    case Operation::bit_and:
    case Operation::test:
      return read_q_ & now_.operand_q;
    default:
      return now_.operand_q;
  }
}

Engine::Registers Engine::after_first_clock(const Inputs& inputs) const {
  const Operand& source = instruction_.source;
  std::size_t distance = source.amount;
  if (source.shift == Shift::by_low_index) distance += now_.index_q % 32;
  if (source.shift == Shift::by_index) distance += now_.index_q;

  Registers next = now_;
  next.second_q = true;
  next.operation_q = Operation::jump;
  next.operand_q = literal(inputs);
  next.rotation_q = static_cast<std::uint8_t>((source.left ? -distance : distance) % 64);
  next.keep_right_q = !source.left || next.rotation_q == 0;
  next.keep_left_q = source.left || source.shift == Shift::rotating;
  if (now_.operation_q >= Operation::move) {
    const Word flagged = low_bits(result(), microcode::flag_bits);
    next.zero_q = flagged == 0;
    next.negative_q = flagged >> (microcode::flag_bits - 1) != 0;
  }
  return next;
}

Engine::Registers Engine::after_second_clock() const {
  const Word value = is_literal(instruction_.source) ? now_.operand_q : read_q_;
  const Word moved_right = ~Word{0} >> now_.rotation_q;
  const Word kept = (now_.keep_right_q ? moved_right : 0) | (now_.keep_left_q ? ~moved_right : 0);
  const auto as_index = [&](Word number) {
    return static_cast<std::uint16_t>(number & address_mask_);
  };

  Registers next = now_;
  next.second_q = false;
  next.operation_q = instruction_.operation;
  next.operand_q = std::rotr(value, now_.rotation_q) & kept;
  if (next.operation_q == Operation::index) {
    next.index_q = as_index(value ^ instruction_.destination.field);
  }
  if (next.operation_q == Operation::add_index) next.index_q = as_index(now_.index_q + value);
  if (next.operation_q == Operation::bank) {
    next.bank_q = static_cast<std::uint8_t>(value & address_mask_ / 256);
  }
  return next;
}

// Moves the stack, and returns the address of the next instruction.
std::size_t Engine::take_branch() {
  const Operation operation = instruction_.operation;
  if (operation == Operation::ret) {
    const std::size_t address = low_bits(fetch_.stack_q, program_address_bits);
    fetch_.stack_q >>= program_address_bits;
    return address;
  }
  const unsigned condition = instruction_.destination.field;
  const bool flagged =
      ((condition & 1) != 0 && now_.zero_q) || ((condition & 2) != 0 && now_.negative_q);
  if (operation > Operation::call || flagged == ((condition & 4) != 0)) return fetch_.following_q;
  if (operation == Operation::call) {
    fetch_.stack_q = low_bits(fetch_.stack_q << program_address_bits | fetch_.following_q,
                              stack_depth * program_address_bits);
  }
  return instruction_.target();
}

// Both parts of the ROM are read, each with as many bits of the address as it needs.
void Engine::fetch(std::size_t address) {
  constexpr std::size_t late = microcode::first_address_in_logic;
  instruction_ = program_.instructions().at(address);
  fetch_.following_q = static_cast<std::uint16_t>(address + 1);
  fetch_.word_q = program_.word(address % late);
  fetch_.late_word_q = program_.word(late + address % (microcode::address_end - late));
  fetch_.is_late_q = address >= late;
}

void Engine::clock(const Inputs& inputs, bool clear, bool out_ready) {
  const bool stalled = now_.operation_q == Operation::offer && !out_ready;
  const std::uint16_t address =
      address_of(now_.second_q ? instruction_.destination : instruction_.source);

  Registers next = now_;
  if (clear || wiping_q_) {
    next = {};
  } else if (now_.second_q) {
    next = after_second_clock();
  } else if (!stalled) {
    next = after_first_clock(inputs);
  }

  if (now_.operation_q == Operation::accept) intake_ = after_accept(inputs);
  if (clear) intake_ = {};

  if (now_.operation_q >= Operation::move && now_.operation_q < Operation::test) {
    words_q_.at(address_q_) = result();
  }
  read_q_ = words_q_.at(wiping_q_ ? address_q_ : address);

  if (wiping_q_) {
    fetch_.stack_q = 0;
    fetch(0);
  } else if (now_.second_q) {
    fetch(take_branch());
  }

  if (clear) {
    wiping_q_ = true;
    address_q_ = static_cast<std::uint16_t>(words_q_.size() - 1);
  } else if (wiping_q_) {
    wiping_q_ = address_q_ != 0;
    if (wiping_q_) --address_q_;
  } else if (now_.second_q) {
    address_q_ = address;
  }
  wiped_ = !wiping_q_;
  now_ = next;
}

}  // namespace roundfold::hpc
