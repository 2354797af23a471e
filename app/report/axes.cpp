#include "app/report/axes.hpp"

#include <algorithm>
#include <cmath>

#include "app/measure/describe.hpp"
#include "app/report/letters.hpp"

namespace roundfold {
namespace {

constexpr double tick_length = 4;
constexpr double least_gap = 5;  // between the numbers of an axis
constexpr Pen axis_pen{ink::black};
constexpr Pen grid_pen{ink::faint};

std::vector<double> ticks_along(const LogAxis& axis, double width) {
  const auto crowd = [&](double left, double right) {
    const double needed = text_width(readable(left) + readable(right), tick_size) / 2 + least_gap;
    return (axis.fraction(right) - axis.fraction(left)) * width < needed;
  };
  for (std::size_t most = 9;; --most) {
    std::vector<double> ticks = axis.ticks(most);
    if (most == 2 || std::ranges::adjacent_find(ticks, crowd) == ticks.end()) return ticks;
  }
}

// The least of 1, 2 or 5 times a power of ten that is no smaller.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

}  // namespace

void Axis::set_ticks(const std::vector<double>& values) {
  ticks.clear();
  for (const double value : values) ticks.push_back({value, readable(value)});
}

Axis log_axis(const std::string& name, const LogAxis& scale, std::optional<double> width) {
  Axis axis{name, [scale](double value) { return scale.fraction(value); }};
  axis.set_ticks(width ? ticks_along(scale, *width) : scale.ticks());
  return axis;
}

Axis linear_axis(const std::string& name, double low, double high, int most_steps) {
  Axis axis{name, [=](double value) { return (value - low) / (high - low); }};
  const double step = round_step((high - low) / most_steps);
  for (auto count = static_cast<int>(std::ceil(low / step)); count * step <= high; ++count) {
    axis.ticks.push_back({count * step, readable(count * step)});
  }
  return axis;
}

Axis named_axis(const Strings& names) {
  const auto count = static_cast<double>(names.size());
  Axis axis{"", [count](double place) { return 1 - (place + 0.5) / count; }};
  for (const auto& name : names)
    axis.ticks.push_back({static_cast<double>(axis.ticks.size()), name});
  return axis;
}

Drawing titled_panel(const std::string& title, const Box& frame) {
  return {.width = panel_width,
          .height = frame.bottom() + 44,
          .texts = {{shortened(title, 56), {panel_width / 2, 16}, Align::centre, 14}}};
}

void add_x_axis(Drawing& drawing, const Box& frame, const Axis& axis) {
  const double bottom = frame.bottom();
  double taken_up_to = 0;
  for (const auto& [value, words] : axis.ticks) {
    const double x = frame.left + axis.fraction(value) * frame.width;
    drawing.lines.push_back({grid_pen, {{x, frame.top}, {x, bottom}}});
    drawing.lines.push_back({axis_pen, {{x, bottom}, {x, bottom + tick_length}}});
    const double half_width = text_width(words, tick_size) / 2;
    if (x - half_width < taken_up_to) continue;
    drawing.texts.push_back({words, {x, bottom + 13}, Align::centre, tick_size});
    taken_up_to = x + half_width + least_gap;
  }
  drawing.lines.push_back({axis_pen, {{frame.left, bottom}, {frame.right(), bottom}}});
  drawing.texts.push_back({axis.name, {frame.left + frame.width / 2, bottom + 30}});
}

void add_y_axis(Drawing& drawing, const Box& frame, const Axis& axis) {
  for (const auto& [value, words] : axis.ticks) {
    const double y = frame.bottom() - axis.fraction(value) * frame.height;
    drawing.lines.push_back({grid_pen, {{frame.left, y}, {frame.right(), y}}});
    drawing.lines.push_back({axis_pen, {{frame.left - tick_length, y}, {frame.left, y}}});
    drawing.texts.push_back({words, {frame.left - tick_length - 2, y}, Align::right, tick_size});
  }
  drawing.lines.push_back({axis_pen, {{frame.left, frame.top}, {frame.left, frame.bottom()}}});
  drawing.texts.push_back(
      {.words = axis.name, .at = {11, frame.top + frame.height / 2}, .upright = true});
}

}  // namespace roundfold
