// Keeps results.json up to date while a sweep runs.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "app/measure/row.hpp"
#include "support/files.hpp"

namespace roundfold {

class Checkpoint {
 public:
  explicit Checkpoint(fs::path folder);
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;

  // Stores what is still unsaved.
  ~Checkpoint();

  // From any thread.
  void add(const Row& row);

 private:
  void keep_saving();
  bool save(const Rows& fresh);

  fs::path folder_;
  bool has_warned_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  Rows unsaved_;
  bool closing_ = false;
  std::thread saver_;
};

}  // namespace roundfold
