// The geometry of a log-log panel: its axes, and places for labels where they do not collide.
#pragma once

#include <optional>
#include <vector>

namespace roundfold {

struct LogAxis {
  double low;
  double high;

  // Covers the values, with room for a label beyond each end. `values` are positive.
  static LogAxis around(const std::vector<double>& values);

  // From 0 at `low` to 1 at `high`.
  [[nodiscard]] double fraction(double value) const;

  [[nodiscard]] std::vector<double> ticks() const;
};

// In pixels, from the panel's lower left corner.
struct Box {
  double left;
  double bottom;
  double width;
  double height;

  [[nodiscard]] bool overlaps(const Box& other) const;
};

class LabelPlacer {
 public:
  LabelPlacer(double width, double height) : width_(width), height_(height) {}

  void reserve(const Box& box) { taken_.push_back(box); }

  // The first free place beside the point, which it then reserves; nothing if all are taken.
  std::optional<Box> place(double x, double y, double width, double height);

 private:
  double width_;
  double height_;
  std::vector<Box> taken_;
};

}  // namespace roundfold
