#include "verif/bench/watchdog.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>
#include <utility>

#include "support/error.hpp"

namespace roundfold {
namespace {

constexpr std::chrono::milliseconds pause{100};

// Counted, not timed, so that a process that was suspended is not taken for one that hangs.
constexpr int most_pauses = 100;

}  // namespace

Watchdog::Watchdog(std::string name)
    : name_(std::move(name)), thread_([this](const auto& stop) { watch(stop); }) {}

void Watchdog::watch(const std::stop_token& stop) const {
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

}  // namespace roundfold
