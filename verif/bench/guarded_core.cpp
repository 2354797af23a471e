#include "verif/bench/guarded_core.hpp"

#include <utility>

#include "support/error.hpp"
#include "verif/bench/watchdog.hpp"

namespace roundfold {
namespace {

class GuardedCore final : public Core {
 public:
  GuardedCore(std::unique_ptr<Core> core, std::string name, const HdlDesign& hdl)
      : core_(std::move(core)),
        sources_{.files = {}, .top = {}, .parameters = {}, .origins = hdl.origins},
        watchdog_(std::move(name)) {}

  [[nodiscard]] PortWidths ports() const override { return core_->ports(); }
  [[nodiscard]] const Outputs& outputs() const override { return core_->outputs(); }

  void settle(const Inputs& inputs) override {
    run([&] { core_->settle(inputs); });
  }

  void clock() override {
    run([&] { core_->clock(); });
  }

 private:
  template <typename Action>
  void run(Action action) try {
    const Watchdog::Visit visit(watchdog_);
    action();
  } catch (const CheckFailure& stop) {
    throw CheckFailure(sources_.with_origins(stop.what()));
  }

  std::unique_ptr<Core> core_;
  HdlDesign sources_;
  Watchdog watchdog_;
};

}  // namespace

std::unique_ptr<Core> guarded(std::unique_ptr<Core> core, const std::string& name,
                              const HdlDesign& hdl) {
  return std::make_unique<GuardedCore>(std::move(core), name, hdl);
}

}  // namespace roundfold
