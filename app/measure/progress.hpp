// Progress on standard error: a line for each finished point, and on a terminal a bar as well.
#pragma once

#include <cstddef>
#include <mutex>
#include <set>
#include <string>

namespace roundfold {

class Progress {
 public:
  explicit Progress(std::size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void start(const std::string& point);
  void finish(const std::string& point, const std::string& outcome);

  // A line of its own.
  void tell(const std::string& text);

  // Beside the bar, for points that run elsewhere.
  void set_status(const std::string& text);

 private:
  void erase_bar() const;
  void draw_bar() const;

  std::mutex mutex_;
  std::size_t total_;
  std::size_t finished_ = 0;
  std::set<std::string> running_;
  std::string status_;
  bool on_terminal_;
};

}  // namespace roundfold
