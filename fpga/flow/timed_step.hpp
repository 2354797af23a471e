// A cached step of the flow whose tools run under a time limit.
#pragma once

#include <chrono>
#include <optional>

#include "support/cache.hpp"

namespace roundfold {

// The design holds something that would make a figure wrong. It is no InputError, since that would
// stop a sweep's other points.
struct Unmeasurable : Error {
  explicit Unmeasurable(const std::string& message) : Error(ExitCode::bad_input, message) {}
};

class TimedSteps {
 public:
  TimedSteps(const Cache& cache, std::chrono::seconds limit) : cache_(cache), limit_(limit) {}

  [[nodiscard]] const Cache& cache() const { return cache_; }
  [[nodiscard]] std::chrono::seconds limit() const { return limit_; }

  // Nothing if a tool in `make` ran out of time. That is cached too, until the limit is raised.
  [[nodiscard]] std::optional<CacheEntry> obtain(const std::string& kind, const Json& inputs,
                                                 const Cache::Make& make) const;

  // For use within `make`. They return only if the tool ended in time.
  [[nodiscard]] Completion try_run(Job& job, const Tool& tool, Step step) const;
  void run(Job& job, const Tool& tool, const Step& step) const;

 private:
  const Cache& cache_;
  std::chrono::seconds limit_;
};

// A report that a tool wrote. Throws JobFailure.
Json read_report(const Job& job, const std::string& name);

}  // namespace roundfold
