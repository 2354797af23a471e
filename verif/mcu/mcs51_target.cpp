// The 8052, with sdcc and ucsim.
#include "verif/mcu/mcs51_program.hpp"

namespace roundfold::mcu {
namespace {

class Mcs51Target final : public Target {
 public:
  [[nodiscard]] std::string name() const override { return "mcs51"; }
  [[nodiscard]] std::string device() const override { return "8052"; }
  [[nodiscard]] std::string cycle_unit() const override { return "machine_cycle"; }
  [[nodiscard]] int clocks_per_cycle() const override { return ucsim::clocks_per_machine_cycle; }
  [[nodiscard]] double usual_clock_mhz() const override { return 12; }
  [[nodiscard]] bool has_quick_calls() const override { return false; }

  [[nodiscard]] std::vector<ToolSpec> tools() const override {
    return {mcs51::sdcc_tool(), mcs51::make_tool(), ucsim::tool()};
  }

  [[nodiscard]] std::unique_ptr<Program> load(const Cache& cache,
                                              const Kernel& kernel) const override {
    for (const ToolSpec& tool : tools()) find_tool(tool);
    if (kernel.model) return mcs51::load_model(cache, kernel);
    return std::make_unique<mcs51::SimulatedKernel>(cache, kernel, kernel.files());
  }
};

}  // namespace

const Target& mcs51_target() {
  static const Mcs51Target target;
  return target;
}

}  // namespace roundfold::mcu
