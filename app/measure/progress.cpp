#include "app/measure/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>

#include "support/locations.hpp"

namespace roundfold {
namespace {

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

// Unlike fmt::print it does not throw, since losing the progress is no reason to stop the work.
void show(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

Progress::Progress(std::size_t total)
    : total_(total),
      on_terminal_(isatty(STDERR_FILENO) != 0 && environment_variable("TERM") != "dumb") {}

Progress::~Progress() { erase_bar(); }

void Progress::start(const std::string& point) {
  const std::scoped_lock lock(mutex_);
  running_.insert(point);
  erase_bar();
  draw_bar();
}

void Progress::finish(const std::string& point, const std::string& outcome) {
  const std::scoped_lock lock(mutex_);
  running_.erase(point);
  ++finished_;
  erase_bar();
  show(fmt::format("[{}/{}] {}: {}\n", finished_, total_, point, outcome));
  draw_bar();
}

void Progress::tell(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  show(text + "\n");
  draw_bar();
}

void Progress::set_status(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  status_ = text;
  erase_bar();
  draw_bar();
}

void Progress::erase_bar() const {
  if (on_terminal_) show("\r\033[K");
}

void Progress::draw_bar() const {
  if (!on_terminal_ || total_ == 0) return;
  constexpr std::size_t width = 20;
  const std::string line =
      fmt::format("[{:<{}}] {}{}", std::string(width * finished_ / total_, '#'), width, status_,
                  fmt::join(running_, "; "));
  show(line.substr(0, terminal_columns() - 1));
}

}  // namespace roundfold
