// Checks each result of a core against the reference model, in order.
#pragma once

#include <deque>

#include "verif/bench/driver.hpp"

namespace roundfold {

class Scoreboard {
 public:
  explicit Scoreboard(const Family& family)
      : family_(family), revision_(family.revisions().front()) {}

  // Takes what happened in a cycle. Throws DifferenceFound.
  void observe(const Transfers& transfers, std::uint64_t cycle);

  [[nodiscard]] std::uint64_t checked() const { return checked_; }
  [[nodiscard]] std::size_t in_flight() const { return expected_.size(); }

 private:
  void check(const Bytes& result, std::uint64_t cycle);

  const Family& family_;
  std::string revision_;
  std::optional<Bytes> key_;
  std::deque<Bytes> expected_;
  std::uint64_t checked_ = 0;
};

}  // namespace roundfold
