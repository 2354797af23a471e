// Ends the process if someone else's core never comes back from one clock. Nothing else can stop a
// loop without an end in Verilated code.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <thread>

namespace roundfold {

class Watchdog {
 public:
  explicit Watchdog(std::string name);

  // Lives while the core is running.
  class Visit {
   public:
    explicit Visit(Watchdog& watchdog) : count_(watchdog.crossings_) { cross(); }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { cross(); }

   private:
    void cross() {
      count_.store(count_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    }

    std::atomic<std::uint64_t>& count_;
  };

 private:
  void watch(const std::stop_token& stop) const;

  std::string name_;
  std::atomic<std::uint64_t> crossings_{0};  // odd during a visit
  std::jthread thread_;
};

}  // namespace roundfold
