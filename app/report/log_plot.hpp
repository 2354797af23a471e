// A panel with two log axes, whose labels keep clear of its points, its lines and each other.
#pragma once

#include <string>
#include <vector>

#include "app/report/axes.hpp"
#include "app/report/key.hpp"

namespace roundfold {

class LogPlot {
 public:
  struct NamedScale {
    std::string name;
    LogAxis scale;
  };

  LogPlot(const std::string& title, const NamedScale& x, const NamedScale& y);

  [[nodiscard]] Spot spot(double x, double y) const;
  [[nodiscard]] const Box& frame() const { return frame_; }

  // Lines on which y / x is constant, with that value in the margin. They break for labels.
  void add_diagonals(const Pen& pen);

  void add_line(const Pen& pen, const Segment& line);
  void add_point(const Marker& marker, Spot at);

  // These come after all lines and points. Each returns whether there was room.
  bool label_point(const std::string& words, Spot at, std::string_view colour);
  bool label_level(const std::string& words, double y, std::string_view colour);

  Drawing finish(const std::vector<KeyEntry>& key);

 private:
  Drawing drawing_;
  Box frame_;
  LogAxis x_;
  LogAxis y_;
  LabelPlacer placer_;
  std::vector<std::pair<Pen, Segment>> diagonals_;
  std::ptrdiff_t axis_lines_;  // which lie under the diagonals, as all other lines lie over them
};

}  // namespace roundfold
