#include "verif/bench/guarded_core.hpp"

#include <utility>

#include "verif/bench/watchdog.hpp"

namespace roundfold {
namespace {

class GuardedCore final : public Core {
 public:
  GuardedCore(std::unique_ptr<Core> core, std::string name)
      : core_(std::move(core)), watchdog_(std::move(name)) {}

  [[nodiscard]] PortWidths ports() const override { return core_->ports(); }
  [[nodiscard]] const Outputs& outputs() const override { return core_->outputs(); }

  void settle(const Inputs& inputs) override {
    const Watchdog::Visit visit(watchdog_);
    core_->settle(inputs);
  }

  void clock() override {
    const Watchdog::Visit visit(watchdog_);
    core_->clock();
  }

 private:
  std::unique_ptr<Core> core_;
  Watchdog watchdog_;
};

}  // namespace

std::unique_ptr<Core> guarded(std::unique_ptr<Core> core, const std::string& name) {
  return std::make_unique<GuardedCore>(std::move(core), name);
}

}  // namespace roundfold
