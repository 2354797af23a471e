#include "app/report/curve_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/report/key.hpp"

namespace roundfold {
namespace {

Marker numbered_marker(std::size_t number) {
  using enum Marker::Shape;
  // The hues are Okabe and Ito's.
  constexpr std::array<Marker, 7> markers{{{circle, true, ink::blue, 7},
                                           {square, true, ink::orange, 7},
                                           {triangle, true, ink::green, 7},
                                           {diamond, true, ink::black, 7},
                                           {wedge, true, "#cc79a7", 7},
                                           {circle, false, "#e69f00", 7},
                                           {square, false, "#56b4e9", 7}}};
  return markers.at(number % markers.size());
}

// Narrower than usual if the words along the y axis are long.
Box frame_beside(const Axis& y) {
  double left = usual_frame.left;
  for (const Axis::Tick& tick : y.ticks)
    left = std::max(left, text_width(tick.words, tick_size) + 26);
  return {left, usual_frame.top, usual_frame.right() - left, usual_frame.height};
}

Spot spot_in(const Box& frame, const CurvePlot& plot, Spot values) {
  return {frame.left + plot.x.fraction(values.x) * frame.width,
          frame.bottom() - plot.y.fraction(values.y) * frame.height};
}

void add_band(Drawing& drawing, const Box& frame, const CurvePlot& plot, const Band& band) {
  Shade shade{band.colour, {frame.left, frame.top}, {frame.right(), frame.bottom()}};
  shade.corner.*band.coordinate = spot_in(frame, plot, {band.from, band.from}).*band.coordinate;
  shade.opposite.*band.coordinate = spot_in(frame, plot, {band.to, band.to}).*band.coordinate;
  drawing.shades.push_back(shade);
}

void add_curve(Drawing& drawing, const Box& frame, const CurvePlot& plot, const Curve& curve) {
  std::optional<Spot> last;
  for (const Spot& values : curve.points) {
    const Spot spot = spot_in(frame, plot, values);
    if (!frame.grown(1).contains(spot)) continue;
    if (curve.marker) drawing.marks.emplace_back(*curve.marker, spot);
    if (curve.pen && last) drawing.lines.push_back({*curve.pen, {*last, spot}});
    last = spot;
  }
}

Drawing lettered_panel(const CurvePlot& plot, char letter) {
  const Box frame = frame_beside(plot.y);
  Drawing drawing = titled_panel(fmt::format("({}) {}", letter, plot.title), frame);
  add_x_axis(drawing, frame, plot.x);
  add_y_axis(drawing, frame, plot.y);

  std::vector<KeyEntry> key;
  for (const Band& band : plot.bands) {
    add_band(drawing, frame, plot, band);
    if (!band.title.empty()) key.push_back({.meaning = band.title, .shade = band.colour});
  }
  for (const Curve& curve : plot.curves) {
    add_curve(drawing, frame, plot, curve);
    if (curve.title.empty() || curve.points.empty()) continue;
    key.push_back({curve.title, curve.marker, curve.pen});
  }
  for (const std::string& remark : plot.remarks) key.push_back({remark});
  add_key(drawing, key);
  return drawing;
}

}  // namespace

Curve scattered(const std::string& title, std::size_t number) {
  return {title, numbered_marker(number)};
}

Curve joined(const std::string& title, std::size_t number) {
  const Marker marker = numbered_marker(number);
  return {title, marker, Pen{marker.colour, 1.4}};
}

std::vector<double> coordinates(const std::vector<Curve>& curves, double Spot::*coordinate) {
  std::vector<double> values;
  for (const Curve& curve : curves) {
    for (const Spot& point : curve.points) values.push_back(point.*coordinate);
  }
  return values;
}

Drawing lettered(const std::vector<CurvePlot>& plots) {
  std::vector<Drawing> panels;
  panels.reserve(plots.size());
  char letter = 'a';
  for (const CurvePlot& plot : plots) panels.push_back(lettered_panel(plot, letter++));
  return tiled(panels);
}

}  // namespace roundfold
