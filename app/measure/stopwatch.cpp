#include "app/measure/stopwatch.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ctime>

#include "app/measure/cpu_point.hpp"
#include "app/measure/statistics.hpp"
#include "support/interrupt.hpp"

namespace roundfold {
namespace {

double ns_for(const Stopwatch::Loop& loop, std::size_t calls) {
  throw_if_interrupted();
  return loop(calls);
}

// How many values at each end lie outside the interval. Each is below the true median by the toss
// of a coin.
std::size_t outliers_among(std::size_t count) {
  double chance = std::pow(0.5, count);
  double tail = chance;
  for (std::size_t outliers = 0;; ++outliers) {
    chance *= static_cast<double>(count - outliers) / static_cast<double>(outliers + 1);
    tail += chance;
    if (tail > 0.025) return outliers;
  }
}

}  // namespace

double Stopwatch::thread_ns() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e9 * static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec);
}

void Stopwatch::run(std::size_t samples, double least_sample_ns) {
  // Finding the counts also warms the caches.
  std::vector<std::size_t> calls(loops_.size(), 1);
  for (std::size_t i = 0; i < loops_.size(); ++i) {
    while (ns_for(loops_[i], calls[i]) < least_sample_ns) calls[i] *= 2;
  }
  times_.assign(loops_.size(), {});
  for (std::size_t turn = 0; turn < samples; ++turn) {
    for (std::size_t i = 0; i < loops_.size(); ++i) {
      times_[i].push_back(ns_for(loops_[i], calls[i]) / static_cast<double>(calls[i]));
    }
  }
}

Estimate ratio_of(const Times& numerators, const Times& denominators, double scale) {
  std::vector<double> ratios(numerators.size());
  for (std::size_t i = 0; i < ratios.size(); ++i)
    ratios[i] = scale * numerators[i] / denominators[i];
  std::ranges::sort(ratios);
  const std::size_t outliers = outliers_among(ratios.size());
  return {ratios[outliers], median(ratios), ratios[ratios.size() - 1 - outliers]};
}

std::string timing_method(std::size_t samples) {
  return fmt::format(
      "Measured in CPU time on one thread of this {}: the median of {} samples, taken in turn.",
      cpu_provenance().at("processor").get<std::string>(), samples);
}

}  // namespace roundfold
