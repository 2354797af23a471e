// One thread that takes a task at a time. Unlike a new thread for each, it keeps its processor.
#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

namespace roundfold {

class Worker {
 public:
  // The last task must have ended. One that has begun also ends before the destructor returns.
  template <typename Task>
  std::future<void> start(Task task) {
    if (!thread_.joinable()) thread_ = std::jthread([this](const auto& stop) { serve(stop); });
    const std::scoped_lock lock(mutex_);
    next_ = std::packaged_task<void()>(task);
    changed_.notify_one();
    return next_.get_future();
  }

 private:
  void serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return next_.valid(); })) std::exchange(next_, {})();
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::packaged_task<void()> next_;
  std::jthread thread_;
};

}  // namespace roundfold
