// The key under a plot.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/report/drawing.hpp"

namespace roundfold {

// With no marker, pen or shade, it is a remark.
struct KeyEntry {
  std::string meaning;
  std::optional<Marker> marker{};
  std::optional<Pen> pen{};
  bool is_whisker = false;
  std::optional<std::string_view> shade{};  // its colour
};

// An upright line with a cap at each end.
std::vector<Segment> whisker(Spot top, Spot bottom);

// Adds centred lines to the bottom of the drawing.
void add_key(Drawing& drawing, const std::vector<KeyEntry>& entries);

}  // namespace roundfold
