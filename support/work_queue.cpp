#include "support/work_queue.hpp"

#include <sched.h>

#include <thread>
#include <vector>

namespace roundfold {

int usable_processors() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void WorkQueue::add(Task task) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(task));
  changed_.notify_one();
}

void WorkQueue::add_first(Task task) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_front(std::move(task));
  changed_.notify_one();
}

void WorkQueue::run(int threads) {
  std::vector<std::jthread> workers;
  workers.reserve(static_cast<std::size_t>(threads));
  for (int i = 0; i < threads; ++i) workers.emplace_back([this] { work(); });
  workers.clear();
  if (error_) std::rethrow_exception(error_);
}

void WorkQueue::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return error_ || !waiting_.empty() || running_ == 0; });
    if (error_ || waiting_.empty()) return;
    const Task task = std::move(waiting_.front());
    waiting_.pop_front();
    ++running_;

    lock.unlock();
    std::exception_ptr error;
    try {
      task();
    } catch (...) {
      error = std::current_exception();
    }
    lock.lock();

    --running_;
    if (!error_) error_ = error;
    changed_.notify_all();
  }
}

}  // namespace roundfold
