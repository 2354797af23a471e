// Times many calls in turn, again and again, so that a drift of the clock falls on all alike.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace roundfold {

// Nanoseconds of this thread's CPU time for one call, in each turn.
using Times = std::vector<double>;

// A median, between the ends of its 95% confidence interval.
struct Estimate {
  double low;
  double median;
  double high;
};

class Stopwatch {
 public:
  // Returns its number, for `times`.
  template <typename Call>
  std::size_t add(Call call) {
    return add_timed([call = std::move(call)](std::size_t calls) mutable {
      const double start = thread_ns();
      for (std::size_t i = 0; i < calls; ++i) call();
      return thread_ns() - start;
    });
  }

  // For a loop that tells its own nanoseconds.
  using Loop = std::function<double(std::size_t calls)>;
  std::size_t add_timed(Loop loop) {
    loops_.push_back(std::move(loop));
    return loops_.size() - 1;
  }

  void run(std::size_t samples, double least_sample_ns = 1e6);

  [[nodiscard]] const Times& times(std::size_t number) const { return times_.at(number); }

 private:
  static double thread_ns();

  std::vector<Loop> loops_;
  std::vector<Times> times_;
};

// Of `scale` times the ratio within each turn. It assumes no distribution, and needs six turns.
Estimate ratio_of(const Times& numerators, const Times& denominators, double scale = 1);

// For the foot of a table.
std::string timing_method(std::size_t samples);

}  // namespace roundfold
