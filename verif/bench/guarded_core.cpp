#include "verif/bench/guarded_core.hpp"

#include <fmt/format.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "support/error.hpp"

namespace roundfold {
namespace {

constexpr std::chrono::milliseconds pause{100};

// Counted, not timed, so that a process that was suspended is not taken for one that hangs.
constexpr int most_pauses = 100;

class GuardedCore final : public Core {
 public:
  GuardedCore(std::unique_ptr<Core> core, std::string name, const HdlDesign& hdl)
      : core_(std::move(core)),
        name_(std::move(name)),
        sources_{.files = {}, .top = {}, .parameters = {}, .origins = hdl.origins},
        guard_([this](const auto& stop) { watch(stop); }) {}

  [[nodiscard]] PortWidths ports() const override { return core_->ports(); }
  [[nodiscard]] const Outputs& outputs() const override { return core_->outputs(); }

  void settle(const Inputs& inputs) override {
    run([&] { core_->settle(inputs); });
  }

  void clock() override {
    run([&] { core_->clock(); });
  }

 private:
  // The count is odd while the core is running.
  struct Visit {
    explicit Visit(std::atomic<std::uint64_t>& counter) : count(counter) { cross(); }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { cross(); }

    void cross() {
      count.store(count.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    }

    std::atomic<std::uint64_t>& count;
  };

  template <typename Action>
  void run(Action action) try {
    const Visit visit(crossings_);
    action();
  } catch (const CheckFailure& stop) {
    throw CheckFailure(sources_.with_origins(stop.what()));
  }

  void watch(const std::stop_token& stop) const {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    std::uint64_t seen = 0;
    for (int pauses = 0; pauses < most_pauses; ++pauses) {
      never.wait_for(lock, stop, pause, [] { return false; });
      if (stop.stop_requested()) return;
      const std::uint64_t now = crossings_.load(std::memory_order_relaxed);
      if (std::exchange(seen, now) != now || now % 2 == 0) pauses = 0;
    }
    fmt::print(stderr, "roundfold: {} hangs within one clock; look for a loop without an end\n",
               name_);
    std::_Exit(static_cast<int>(ExitCode::check_failed));
  }

  std::unique_ptr<Core> core_;
  std::string name_;
  HdlDesign sources_;
  std::atomic<std::uint64_t> crossings_{0};
  std::jthread guard_;
};

}  // namespace

std::unique_ptr<Core> guarded(std::unique_ptr<Core> core, const std::string& name,
                              const HdlDesign& hdl) {
  return std::make_unique<GuardedCore>(std::move(core), name, hdl);
}

}  // namespace roundfold
