// Functional coverage: which disturbances have come in which states of a core. A state is what the
// ports show it to be doing, or a value of one of its family's state fields.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "verif/record/design.hpp"

namespace roundfold {

// A set of them, with a bit for each.
using Disturbances = unsigned;

namespace disturbance {
inline constexpr Disturbances stall = 1;
inline constexpr Disturbances key = 2;
inline constexpr Disturbances reset = 4;
inline constexpr Disturbances wipe = 8;
}  // namespace disturbance

Strings names_of(Disturbances disturbances);

// Where several apply, the last.
enum class Activity : std::uint8_t {
  idle,
  without_key,
  working,
  taking_key,
  taking_input,
  giving_result
};

struct VisitedState {
  std::string name;
  Disturbances came;
  Disturbances missing;
};

class StateCoverage {
 public:
  StateCoverage(const Core& core, const Design& design);

  // Between clocks. Returns what has yet to come in the state that the core is now in.
  Disturbances visit(Activity activity);

  // Of the clock after that visit.
  void record(Disturbances came);

  [[nodiscard]] std::vector<VisitedState> visited() const;

 private:
  static constexpr Disturbances visited_mark = 0x80;

  struct Variable {
    std::string name;
    const std::uint8_t* byte;
    unsigned shift = 0;
    unsigned mask = 0xff;
    std::uint8_t value = 0;
    std::array<Disturbances, 256> came{};  // by value
  };

  [[nodiscard]] Disturbances possible_at(const Variable& variable, std::size_t value) const;

  Disturbances possible_;
  bool takes_key_at_any_time_;
  std::uint8_t activity_ = 0;
  std::vector<Variable> variables_;
};

}  // namespace roundfold
