#include "app/integrate/bitstream/simulated_board.hpp"

#include "app/integrate/bitstream/board_top.hpp"
#include "support/interrupt.hpp"
#include "support/template.hpp"

namespace roundfold {
namespace {

constexpr std::uint64_t most_self_test_clocks = 20'000'000;
constexpr std::size_t most_bytes_unasked = 100;  // far more than the reply that may be under way
constexpr int bits_in_byte = 10;                 // with its start and stop bits

}  // namespace

HdlDesign in_board_shell(HdlDesign top, const Board& board) {
  Json values = {{"top", top.top}};
  for (const Pin& pin : board.pins) {
    if (pin.port == held_high_port) values["held_high"] = pin.port;
  }
  const std::string file = "rf_board_shell.sv";
  top.files.emplace_back(file);
  top.texts[file] = fill_template("app/integrate/bitstream/rf_board_shell.sv.in", values);
  top.top = "rf_board_shell";
  return top;
}

SimulatedBoard::SimulatedBoard(const Cache& cache, HdlDesign top, const Board& board, Build kind)
    : board_(board) {
  const HdlSnapshot shell(in_board_shell(std::move(top), board));
  const CacheEntry built = verilate(cache, shell, Tracing::off, kind);
  shell_ = load_verilated_core(simulator_library(built));
  pins_.in_valid = true;
  // The outputs mean something once the first edge has reset their registers.
  clock();
  clock();
}

SimulatedBoard::Leds SimulatedBoard::leds() const {
  const Outputs& outputs = shell_->outputs();
  return {.pass = outputs.out_last == board_.lit_level,
          .fail = outputs.out_error == board_.lit_level};
}

SimulatedBoard::Leds SimulatedBoard::await_self_test() {
  while (leds().pass && leds().fail && clocks_ < most_self_test_clocks) {
    throw_if_interrupted();
    clock();
  }
  return leds();
}

Bytes SimulatedBoard::exchange(const Bytes& bytes) {
  for (const std::uint8_t byte : bytes) {
    send_bit(false);
    for (int bit = 0; bit < 8; ++bit) send_bit((byte >> bit & 1) != 0);
    send_bit(true);
  }
  const std::size_t most_heard = heard_.size() + most_bytes_unasked;
  for (int quiet_bits = 0; quiet_bits < bits_in_byte;) {
    if (heard_.size() > most_heard) throw CheckFailure("the board never falls silent");
    send_bit(true);
    quiet_bits = clocks_into_byte_ ? 0 : quiet_bits + 1;
  }
  return std::exchange(heard_, {});
}

void SimulatedBoard::pull_low(double bits) {
  pins_.in_valid = false;
  for (int i = 0; i < bits * clocks_per_bit(board_); ++i) clock();
}

void SimulatedBoard::clock() {
  shell_->settle(pins_);
  shell_->clock();
  ++clocks_;
}

// Samples each bit in its middle.
void SimulatedBoard::listen() {
  const bool level = shell_->outputs().out_valid;
  if (!clocks_into_byte_) {
    if (level) return;
    clocks_into_byte_ = 0;
    heard_.push_back(0);
  }
  const int period = clocks_per_bit(board_);
  const int clocks = ++*clocks_into_byte_;
  if (clocks % period != period / 2) return;
  if (clocks / period < bits_in_byte - 1) {
    heard_.back() = static_cast<std::uint8_t>(heard_.back() >> 1 | (level ? 0x80 : 0));
    return;
  }
  if (!level) throw CheckFailure("the board sent a byte without a stop bit");
  clocks_into_byte_.reset();
}

void SimulatedBoard::send_bit(bool level) {
  pins_.in_valid = level;
  for (int i = 0; i < clocks_per_bit(board_); ++i) {
    clock();
    listen();
  }
}

}  // namespace roundfold
