// A published claim that a ratio lies in a range, and what a measurement makes of it.
#pragma once

#include <string>

#include "app/measure/stopwatch.hpp"

namespace roundfold::studies {

struct Claim {
  std::string name;
  std::string statement;
  double least;
  double most;
  Estimate measured;

  // Inconclusive if the confidence interval reaches across an end of the range.
  [[nodiscard]] std::string verdict() const {
    if (measured.low >= least && measured.high <= most) return "holds";
    return measured.high < least || measured.low > most ? "does_not_hold" : "inconclusive";
  }
};

}  // namespace roundfold::studies
