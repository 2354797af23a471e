// Compiled at run time with each Verilated design. Verilator makes Vcore.h; roundfold makes
// ports.inc, which has a line PORT(name, bits) for each port.
#include "simulator.hpp"

#include <memory>
#include <stdexcept>
#include <string>

#include "Vcore.h"
#include "verilated.h"
#include "verilated_syms.h"
#if VM_COVERAGE
#include "verilated_cov.h"
#endif
#if VM_TRACE
#include "verilated_fst_c.h"
#endif

// Verilator calls these where it would otherwise end the process.
void vl_fatal(const char* file, int line, const char* /*scope*/, const char* message) {
  const std::string place = std::string(file) + ":" + std::to_string(line);
#ifdef ROUNDFOLD_ASSERTIONS
  // Verilator makes a failed assertion a $stop, and our RTL has no other.
  if (std::string(message) == "Verilog $stop") throw std::logic_error(place);
#endif
  throw std::runtime_error(place + ": " + message);
}

void vl_finish(const char* file, int line, const char* scope) {
  vl_fatal(file, line, scope, "Verilog $finish");
}

namespace roundfold {
namespace {

// Later versions of Verilator have entBits() in place of packed().
template <typename Variable>
auto packed_bits(const Variable& variable) -> decltype(std::size_t(variable.entBits())) {
  return variable.entBits();
}

template <typename Variable>
auto packed_bits(const Variable& variable) -> decltype(std::size_t(variable.packed().elements())) {
  return variable.packed().elements();
}

class VerilatedSimulator final : public Simulator {
 public:
  explicit VerilatedSimulator([[maybe_unused]] const char* wave_file) {
    context_.threads(1);
    // Registers start random, so a reset that misses one is caught. The seed is fixed for replays.
    context_.randReset(2);
    context_.randSeed(1);
    context_.traceEverOn(VM_TRACE != 0);
    Verilated::threadContextp(&context_);
    core_ = std::make_unique<Vcore>(&context_, "TOP");
#if VM_TRACE
    core_->trace(&wave_, 99);
    wave_.open(wave_file);
#endif
  }

  ~VerilatedSimulator() override {
    // A scope unregisters itself from the thread's context, which may be another design's by now.
    Verilated::threadContextp(&context_);
#if VM_TRACE
    context_.timeInc(half_clock);
    wave_.dump(context_.time());
    wave_.close();
#endif
  }

  void visit_signals(Visitor visitor, void* listener) override {
#define PORT(name, bits) \
  visitor(listener, {#name, &core_->name, bits, sizeof core_->name, true, false});
#include "ports.inc"
#undef PORT
    for (const auto& [scope_name, scope] : *context_.scopeNameMap()) {
      if (scope->varsp() == nullptr) continue;
      for (const auto& [name, variable] : *scope->varsp()) {
        if (variable.isParam()) continue;
        const std::string path = std::string(scope_name) + "." + name;
        visitor(listener, {path.c_str(), variable.datap(), packed_bits(variable),
                           variable.totalSize(), false, variable.udims() > 0});
      }
    }
  }

  void evaluate() override {
    // A failed assertion reports through the thread's context.
    Verilated::threadContextp(&context_);
    core_->eval();
#if VM_TRACE
    wave_.dump(context_.time());
    context_.timeInc(half_clock);
#endif
  }

  void write_line_counts([[maybe_unused]] const char* file) override {
#if VM_COVERAGE
    context_.coveragep()->write(file);
#endif
  }

 private:
  VerilatedContext context_;
  std::unique_ptr<Vcore> core_;
#if VM_TRACE
  // In picoseconds, so cycle N starts at 10 N nanoseconds.
  static constexpr int half_clock = 5000;
  VerilatedFstC wave_;
#endif
};

}  // namespace
}  // namespace roundfold

extern "C" [[gnu::visibility("default")]] roundfold::Simulator* roundfold_make_simulator(
    const char* wave_file) {
  return new roundfold::VerilatedSimulator(wave_file);
}
