#include "app/report/log_plot.hpp"

#include <algorithm>

#include "app/measure/describe.hpp"
#include "app/report/letters.hpp"

namespace roundfold {
namespace {

constexpr Box usual_frame{74, 46, panel_width - 74 - 44, 300};
constexpr double label_size = 11;
constexpr double label_height = 13;
constexpr double tick_size = 11;
constexpr double tick_length = 4;
constexpr Pen axis_pen{ink::black};
constexpr Pen grid_pen{ink::faint};

void add_y_axis(Drawing& drawing, const Box& frame, const LogAxis& axis, const std::string& name) {
  for (const double tick : axis.ticks()) {
    const double y = frame.bottom() - axis.fraction(tick) * frame.height;
    drawing.lines.push_back({grid_pen, {{frame.left, y}, {frame.right(), y}}});
    drawing.lines.push_back({axis_pen, {{frame.left - tick_length, y}, {frame.left, y}}});
    drawing.texts.push_back(
        {readable(tick), {frame.left - tick_length - 2, y}, Align::right, tick_size});
  }
  drawing.lines.push_back({axis_pen, {{frame.left, frame.top}, {frame.left, frame.bottom()}}});
  drawing.texts.push_back(
      {.words = name, .at = {11, frame.top + frame.height / 2}, .upright = true});
}

// As many as leave room between their numbers.
std::vector<double> ticks_along(const LogAxis& axis, double width) {
  const auto crowd = [&](double left, double right) {
    const double needed = text_width(readable(left) + readable(right), tick_size) / 2 + 5;
    return (axis.fraction(right) - axis.fraction(left)) * width < needed;
  };
  for (std::size_t most = 9;; --most) {
    std::vector<double> ticks = axis.ticks(most);
    if (most == 2 || std::ranges::adjacent_find(ticks, crowd) == ticks.end()) return ticks;
  }
}

// A long label is broken at the comma or bracket that is nearest to its middle.
Strings lines_of(const std::string& label) {
  constexpr std::size_t longest_line = 20;
  const std::string words = shortened(label, 64);
  std::size_t cut = words.size();
  const auto longer_part = [&](std::size_t at) { return std::max(at, words.size() - at); };
  for (std::size_t at = 1; words.size() > longest_line && at < words.size(); ++at) {
    const bool can_break = words[at - 1] == ',' || words[at] == '(';
    if (can_break && longer_part(at) < longer_part(cut)) cut = at;
  }
  if (cut == words.size()) return {words};
  return {std::string(trim(words.substr(0, cut))), std::string(trim(words.substr(cut)))};
}

}  // namespace

Drawing titled_panel(const std::string& title, double height) {
  return {.width = panel_width,
          .height = height,
          .texts = {{shortened(title, 56), {panel_width / 2, 16}, Align::centre, 14}}};
}

void add_x_axis(Drawing& drawing, const Box& frame, const LogAxis& axis, const std::string& name) {
  const double bottom = frame.bottom();
  for (const double tick : ticks_along(axis, frame.width)) {
    const double x = frame.left + axis.fraction(tick) * frame.width;
    drawing.lines.push_back({grid_pen, {{x, frame.top}, {x, bottom}}});
    drawing.lines.push_back({axis_pen, {{x, bottom}, {x, bottom + tick_length}}});
    drawing.texts.push_back({readable(tick), {x, bottom + 13}, Align::centre, tick_size});
  }
  drawing.lines.push_back({axis_pen, {{frame.left, bottom}, {frame.right(), bottom}}});
  drawing.texts.push_back({name, {frame.left + frame.width / 2, bottom + 30}});
}

LogPlot::LogPlot(const std::string& title, const Axis& x, const Axis& y)
    : drawing_(titled_panel(title, usual_frame.bottom() + 44)),
      frame_(usual_frame),
      x_(x.scale),
      y_(y.scale),
      placer_(usual_frame.grown(-2)) {
  add_x_axis(drawing_, frame_, x_, x.name);
  add_y_axis(drawing_, frame_, y_, y.name);
  axis_lines_ = std::ssize(drawing_.lines);
}

Spot LogPlot::spot(double x, double y) const {
  return {frame_.left + x_.fraction(x) * frame_.width,
          frame_.bottom() - y_.fraction(y) * frame_.height};
}

void LogPlot::add_diagonals(const Pen& pen) {
  constexpr double size = 10;
  LabelPlacer margins({0, 0, drawing_.width, drawing_.height});
  for (const double ratio : LogAxis{y_.low / x_.high, y_.high / x_.low}.ticks(7)) {
    const double first = std::max(x_.low, y_.low / ratio);
    const double last = std::min(x_.high, y_.high / ratio);
    const Spot end = spot(last, last * ratio);
    const std::string words = readable(ratio);
    const double width = text_width(words, size);
    const bool leaves_at_the_top = last < x_.high;
    const Box box = leaves_at_the_top ? Box{end.x - 4, end.y - size - 3, width, size}
                                      : Box{end.x + 3, end.y - size / 2 - 2, width, size};
    if (!margins.claim(box)) continue;
    diagonals_.push_back({pen, {spot(first, first * ratio), end}});
    drawing_.texts.push_back({words, {box.left, box.top + size / 2}, Align::left, size, ink::grey});
  }
}

void LogPlot::add_line(const Pen& pen, const Segment& line) {
  drawing_.lines.emplace_back(pen, line);
  placer_.avoid(line);
}

void LogPlot::add_point(const Marker& marker, Spot at) {
  drawing_.marks.emplace_back(marker, at);
  placer_.avoid(at);
}

bool LogPlot::label_point(const std::string& words, Spot at, std::string_view colour) {
  const Strings lines = lines_of(words);
  double width = 0;
  for (const auto& line : lines) width = std::max(width, text_width(line, label_size));
  const auto place = placer_.place(at, width, label_height * static_cast<double>(lines.size()));
  if (!place) return false;
  if (place->leader) drawing_.lines.emplace_back(Pen{colour, 0.6}, *place->leader);

  // Text is usually narrower than its box, so it is held to the side that faces the point.
  const Box& box = place->box;
  const double x = std::clamp(place->leader ? place->leader->to.x : at.x, box.left, box.right());
  Align align = Align::centre;
  if (x == box.left) align = Align::left;
  if (x == box.right()) align = Align::right;
  double y = box.top + label_height / 2;
  for (const auto& line : lines) {
    drawing_.texts.push_back({line, {x, y}, align, label_size, colour});
    y += label_height;
  }
  return true;
}

bool LogPlot::label_level(const std::string& words, double y, std::string_view colour) {
  const std::string line = shortened(words, 48);
  const double width = text_width(line, label_size);
  for (const double share : {0.0, 1.0, 0.5}) {
    for (const double top : {y - label_height - 2, y + 2}) {
      const double left = frame_.left + 5 + share * (frame_.width - 10 - width);
      if (!placer_.claim({left, top, width, label_height})) continue;
      drawing_.texts.push_back(
          {line, {left, top + label_height / 2}, Align::left, label_size, colour});
      return true;
    }
  }
  return false;
}

Drawing LogPlot::finish(const std::vector<KeyEntry>& key) {
  std::vector<std::pair<Pen, Segment>> pieces;
  for (const auto& [pen, line] : diagonals_) {
    for (const Segment& piece : placer_.between_labels(line)) pieces.emplace_back(pen, piece);
  }
  drawing_.lines.insert(drawing_.lines.begin() + axis_lines_, pieces.begin(), pieces.end());
  add_key(drawing_, key);
  return std::move(drawing_);
}

}  // namespace roundfold
