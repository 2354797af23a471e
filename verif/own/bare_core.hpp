// Someone else's core in a simulator, by the names of its own ports.
#pragma once

#include <memory>

#include "support/text.hpp"
#include "verif/bench/shim/simulator.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {

class CorePin {
 public:
  explicit CorePin(const SimulatorSignal& signal);

  // Whatever does not fit is dropped.
  void set(std::uint64_t value) const;
  void set(const Bytes& bytes) const;

  [[nodiscard]] bool is_high() const { return *value_ != 0; }
  [[nodiscard]] Bytes bytes() const { return {value_, value_ + bits_ / 8}; }

 private:
  void assign(const void* from, std::size_t count) const;

  std::uint8_t* value_;
  std::size_t bits_;
  std::size_t bytes_;
};

class BareCore {
 public:
  // Its registers start at random, and its inputs at zero.
  explicit BareCore(const CacheEntry& verilated);

  [[nodiscard]] const CorePin& pin(const std::string& port) const { return pins_.at(port); }

  // Throws std::runtime_error if the core ends the simulation, or does not settle.
  void evaluate() { simulator_->evaluate(); }

 private:
  std::unique_ptr<Simulator> simulator_;
  std::map<std::string, CorePin> pins_;
};

// As the core's Verilog spells them. `verilated` is of Build::bare.
RtlPorts bare_ports(const CacheEntry& verilated);

}  // namespace roundfold
