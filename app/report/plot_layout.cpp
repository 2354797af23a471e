#include "app/report/plot_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace roundfold {

LogAxis LogAxis::around(const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  const double margin = std::max(1.25, std::pow(most / least, 0.12));
  return {least / margin, most * margin};
}

double LogAxis::fraction(double value) const {
  return std::log(value / low) / std::log(high / low);
}

// The finest series that is not crowded.
std::vector<double> LogAxis::ticks() const {
  constexpr std::size_t most_ticks = 9;
  const std::array<std::vector<double>, 5> series{
      {{1, 1.2, 1.4, 1.7, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9},
       {1, 1.5, 2, 3, 4, 5, 6, 8},
       {1, 2, 3, 5},
       {1, 2, 5},
       {1}}};
  std::vector<double> found;
  for (const auto& steps : series) {
    found.clear();
    for (auto power = static_cast<int>(std::floor(std::log10(low))); power <= std::log10(high);
         ++power) {
      for (const double step : steps) {
        const double tick = step * std::pow(10.0, power);
        if (tick >= low && tick <= high) found.push_back(tick);
      }
    }
    if (found.size() <= most_ticks) break;
  }
  return found;
}

bool Box::overlaps(const Box& other) const {
  return left < other.left + other.width && other.left < left + width &&
         bottom < other.bottom + other.height && other.bottom < bottom + height;
}

std::optional<Box> LabelPlacer::place(double x, double y, double width, double height) {
  constexpr double gap = 8;
  const double right_of = x + gap;
  const double left_of = x - gap - width;
  const double centred = x - width / 2;
  const double above = y + gap / 2;
  const double below = y - gap / 2 - height;
  // A frontier leaves each point to the right and arrives from below, so the upper left is clear.
  const std::array<std::array<double, 2>, 8> corners{{{left_of, y - height / 2},
                                                      {centred, y + gap},
                                                      {right_of, below},
                                                      {right_of, above},
                                                      {right_of, y - height / 2},
                                                      {left_of, above},
                                                      {left_of, below},
                                                      {centred, y - gap - height}}};
  for (const auto& [left, bottom] : corners) {
    const Box box{left, bottom, width, height};
    const bool inside =
        left >= 0 && bottom >= 0 && left + width <= width_ && bottom + height <= height_;
    if (!inside ||
        std::ranges::any_of(taken_, [&](const Box& other) { return box.overlaps(other); })) {
      continue;
    }
    reserve(box);
    return box;
  }
  return std::nullopt;
}

}  // namespace roundfold
