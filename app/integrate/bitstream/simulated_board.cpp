#include "app/integrate/bitstream/simulated_board.hpp"

#include "app/integrate/bitstream/board_top.hpp"
#include "support/interrupt.hpp"
#include "verif/bench/verilated_core.hpp"
#include "verif/buses/module_text.hpp"

namespace roundfold {
namespace {

constexpr const char* shell_module = "rf_board_shell";
constexpr std::uint64_t most_self_test_clocks = 20'000'000;
constexpr int bits_in_byte = 10;  // with its start and stop bits

std::string shell_text(const Board& board, const std::string& top) {
  const ModulePorts ports{{"clk_i", true},
                          {"in_valid_i", true},
                          {"out_valid_o", false},
                          {"out_last_o", false},
                          {"out_error_o", false}};
  Connections connections{{"clk_i", "clk_i"},
                          {"uart_rx_i", "in_valid_i"},
                          {"uart_tx_o", "out_valid_o"},
                          {"led_pass_o", "out_last_o"},
                          {"led_fail_o", "out_error_o"}};
  for (const Pin& pin : board.pins) {
    if (pin.port == held_high_port) connections.emplace_back(pin.port, "");
  }
  return module_text("Gives a board's pins the names of a core's ports, which the bench can drive.",
                     shell_module, ports, instance_text(top, {}, "u_board", connections));
}

}  // namespace

SimulatedBoard::SimulatedBoard(const Cache& cache, HdlDesign top, const Board& board, Build kind)
    : board_(board) {
  const std::string file = fmt::format("{}.sv", shell_module);
  top.files.emplace_back(file);
  top.texts[file] = shell_text(board, top.top);
  top.top = shell_module;
  const CacheEntry built = verilate(cache, HdlSnapshot(std::move(top)), Tracing::off, kind);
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
  for (int quiet_bits = 0; quiet_bits < bits_in_byte;) {
    send_bit(true);
    quiet_bits = clocks_into_byte_ ? 0 : quiet_bits + 1;
  }
  return std::exchange(heard_, {});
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
