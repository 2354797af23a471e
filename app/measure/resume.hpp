// Which rows of an earlier run a sweep can keep, and which points that leaves.
#pragma once

#include "app/measure/plan.hpp"

namespace roundfold {

class Resumption {
 public:
  static constexpr const char* never_run = "new";

  Resumption(const Plan& plan, const Rows& earlier);

  // The plan without the points whose rows are kept.
  [[nodiscard]] const Plan& left() const { return left_; }

  // Why each of those must run, hardware first: new, failed, stale, timeout or seeds.
  [[nodiscard]] const Strings& reasons() const { return reasons_; }

  [[nodiscard]] std::size_t kept() const {
    return rows_.size() - reasons_.size() - left_.failed.size();
  }

  // The rows of the whole plan, given those of `left`.
  [[nodiscard]] Rows completed_by(Rows fresh) const;

 private:
  Plan left_;
  Strings reasons_;
  std::vector<std::optional<Row>> rows_;
};

// If any of its tools ran out of time, the row gets the limit, for a later sweep to compare.
void note_time_limit(Row& row, std::chrono::seconds limit);

}  // namespace roundfold
