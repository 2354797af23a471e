// A panel of curves and points, which a key tells apart.
#pragma once

#include "app/report/axes.hpp"

namespace roundfold {

// Its points are values on the axes. Those beyond an axis's ends are left out.
struct Curve {
  std::string title;  // in the key, unless it is empty
  std::optional<Marker> marker{};
  std::optional<Pen> pen{};
  std::vector<Spot> points{};
};

// These have a colour and a shape of their own for each number.
Curve scattered(const std::string& title, std::size_t number);
Curve joined(const std::string& title, std::size_t number);

// The x or y of every point.
std::vector<double> coordinates(const std::vector<Curve>& curves, double Spot::*coordinate);

// It shades the whole height of the plot between two values of x, or its whole width between two
// of y.
struct Band {
  std::string title;  // in the key, unless it is empty
  double Spot::*coordinate;
  double from;
  double to;
  std::string_view colour = ink::pale;
};

struct CurvePlot {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Curve> curves;
  std::vector<Band> bands{};
  Strings remarks{};  // at the end of the key
};

// Side by side, lettered (a), (b) and so on.
Drawing lettered(const std::vector<CurvePlot>& plots);

}  // namespace roundfold
