// The ports of a Verilated accelerator, by their names.
#pragma once

#include "verif/bench/verilate.hpp"
#include "verif/bench/verilated_core.hpp"
#include "verif/buses/module_ports.hpp"

namespace roundfold::signoff {

// Throws CheckFailure with the rule, unless it holds.
void hold_to(bool holds, const char* rule);

class Pins {
 public:
  // The first of the ports is the clock. Inputs start at zero.
  Pins(const Cache& cache, HdlDesign accelerator, const ModulePorts& ports, Build kind);

  // Whatever does not fit the port is dropped.
  void set(std::string_view port, std::uint64_t value);
  void set_bytes(std::string_view port, const Bytes& value);

  // Outputs are as of the last settle. The first is for a port of up to 64 bits.
  [[nodiscard]] std::uint64_t get(std::string_view port) const;
  [[nodiscard]] bool is_high(std::string_view port) const { return get(port) != 0; }
  [[nodiscard]] Bytes bytes(std::string_view port) const;

  void settle() { shell_->settle(inputs_); }
  void clock();

  [[nodiscard]] std::uint64_t clocks() const { return clocks_; }
  [[nodiscard]] VerilatedCore& rtl() { return *shell_; }

 private:
  // Each port starts at a whole byte of the shell's input or output.
  struct Place {
    bool is_input;
    std::size_t first_byte;
    std::size_t bits;

    [[nodiscard]] std::size_t bytes() const { return (bits + 7) / 8; }
  };

  [[nodiscard]] const Place& place_of(std::string_view port) const;
  [[nodiscard]] const std::uint8_t* first_byte_of(const Place& place) const;
  void store(std::string_view port, const void* value, std::size_t bytes);

  std::map<std::string, Place, std::less<>> places_;
  std::unique_ptr<VerilatedCore> shell_;
  Inputs inputs_;
  std::uint64_t clocks_ = 0;
};

}  // namespace roundfold::signoff
