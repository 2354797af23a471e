// The interface between roundfold and a Verilated design that it loads as a shared library.
#pragma once

#include <cstddef>

namespace roundfold {

struct SimulatorSignal {
  const char* name;  // valid only during the visit
  void* value;
  std::size_t bits;
  std::size_t bytes;
  bool is_port;
  bool is_memory;
};

class Simulator {
 public:
  using Visitor = void (*)(void* listener, const SimulatorSignal& signal);

  Simulator() = default;
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;
  virtual ~Simulator() = default;

  // The ports, and the inner signals that were made public.
  virtual void visit_signals(Visitor visitor, void* listener) = 0;

  // Evaluates the design, and records half a clock of the wave if there is one. A failed assertion
  // throws std::logic_error with its FILE:LINE, and any other ending std::runtime_error.
  virtual void evaluate() = 0;

  // In Verilator's format, if the design was built to count its lines.
  virtual void write_line_counts(const char* file) = 0;
};

// `wave_file` may be null.
using MakeSimulator = Simulator* (*)(const char* wave_file);
inline constexpr const char* make_simulator_symbol = "roundfold_make_simulator";

}  // namespace roundfold
