// The ATmega1284P, in libsimavr.
#include "verif/mcu/avr_program.hpp"

namespace roundfold::mcu {
namespace {

class AvrTarget : public Target {
 public:
  [[nodiscard]] std::string name() const override { return "avr"; }
  [[nodiscard]] std::string device() const override { return avr::usual_device; }

  [[nodiscard]] std::string cycle_unit() const override { return "clock"; }
  [[nodiscard]] int clocks_per_cycle() const override { return 1; }
  [[nodiscard]] double usual_clock_mhz() const override { return 16; }
  [[nodiscard]] bool has_quick_calls() const override { return true; }

  [[nodiscard]] std::vector<ToolSpec> tools() const override { return avr::toolchain(); }

  [[nodiscard]] std::unique_ptr<Program> load(const Cache& cache,
                                              const Kernel& kernel) const override {
    return avr::load_kernel(cache, kernel);
  }
};

}  // namespace

const Target& avr_target() {
  static const AvrTarget target;
  return target;
}

}  // namespace roundfold::mcu
