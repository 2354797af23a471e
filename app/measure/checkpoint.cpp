#include "app/measure/checkpoint.hpp"

#include <cstdio>
#include <utility>

#include "app/measure/results_folder.hpp"
#include "support/interrupt.hpp"

namespace roundfold {
namespace {

// The file is written whole, so pauses in proportion keep its cost to 2 % of one processor.
constexpr int pause_per_saving_time = 50;

}  // namespace

Checkpoint::Checkpoint(fs::path folder) : folder_(std::move(folder)) {
  saver_ = std::thread([this] { keep_saving(); });
}

Checkpoint::~Checkpoint() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_one();
  saver_.join();
}

void Checkpoint::add(const Row& row) {
  const std::scoped_lock lock(mutex_);
  unsaved_.push_back(row);
  changed_.notify_one();
}

void Checkpoint::keep_saving() {
  Rows fresh;
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return closing_ || !unsaved_.empty(); });
    if (unsaved_.empty()) return;
    for (Row& row : std::exchange(unsaved_, {})) fresh.push_back(std::move(row));

    lock.unlock();
    const auto start = std::chrono::steady_clock::now();
    if (save(fresh)) fresh.clear();
    const auto taken = std::chrono::steady_clock::now() - start;
    lock.lock();
    changed_.wait_for(lock, pause_per_saving_time * taken, [this] { return closing_; });
  }
}

bool Checkpoint::save(const Rows& fresh) try {
  ResultsFolder(folder_).add(fresh);
  return true;
} catch (const std::exception& error) {
  // The work goes on, since the disk may have room again by its end.
  if (!std::exchange(has_warned_, true)) std::fprintf(stderr, "warning: %s\n", error.what());
  return false;
} catch (const Interrupted&) {
  return false;  // while another command held the folder; the cache still has the work
}

}  // namespace roundfold
