// Checks each result of a core against the reference model, in order within each id.
#pragma once

#include <deque>

#include "verif/bench/driver.hpp"

namespace roundfold {

class Scoreboard {
 public:
  explicit Scoreboard(const Design& design);

  // Takes what happened in a cycle. Throws DifferenceFound.
  void observe(const Transfers& transfers, std::uint64_t cycle);

  [[nodiscard]] std::uint64_t checked() const { return checked_; }
  [[nodiscard]] std::size_t in_flight() const { return in_flight_; }

 private:
  void check(const Bytes& result, bool is_error, std::size_t id, std::uint64_t cycle);

  const Design& design_;
  std::optional<KeyMaterial> key_after_clear_;
  std::optional<KeyMaterial> key_;
  bool key_is_illegal_ = false;
  std::vector<std::deque<std::optional<Bytes>>> expected_;  // by id
  std::size_t in_flight_ = 0;
  std::uint64_t checked_ = 0;
};

}  // namespace roundfold
