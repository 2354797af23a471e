// A board's top, Verilated, and seen only through its pins. It starts at power-up.
#pragma once

#include <memory>

#include "fpga/boards/boards.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/bench/verilated_core.hpp"

namespace roundfold {

// Gives the board's pins the names of a core's ports, which the bench can drive.
HdlDesign in_board_shell(HdlDesign top, const Board& board);

class SimulatedBoard {
 public:
  // `top` has the board's ports.
  SimulatedBoard(const Cache& cache, HdlDesign top, const Board& board, Build kind = Build::usual);

  // Which are lit.
  struct Leds {
    bool pass;
    bool fail;

    bool operator==(const Leds&) const = default;
  };

  [[nodiscard]] Leds leds() const;

  // Since power-up.
  [[nodiscard]] std::uint64_t clocks() const { return clocks_; }

  // Runs until an LED goes out, or for longer than any self-test takes.
  Leds await_self_test();

  // Sends the bytes without a gap, and returns what the board has sent by the time it falls silent.
  Bytes exchange(const Bytes& bytes);

  // Holds the line low for the time of so many bits.
  void pull_low(double bits);

  [[nodiscard]] VerilatedCore& rtl() { return *shell_; }

 private:
  void clock();
  void listen();
  void send_bit(bool level);

  const Board& board_;
  std::unique_ptr<VerilatedCore> shell_;
  Inputs pins_;
  std::uint64_t clocks_ = 0;

  Bytes heard_;
  std::optional<int> clocks_into_byte_;  // that is being heard
};

}  // namespace roundfold
