#include "app/report/log_plot.hpp"

#include <algorithm>

#include "app/measure/describe.hpp"
#include "app/report/letters.hpp"

namespace roundfold {
namespace {

constexpr double label_size = 11;
constexpr double label_height = 13;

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

LogPlot::LogPlot(const std::string& title, const NamedScale& x, const NamedScale& y)
    : drawing_(titled_panel(title, usual_frame)),
      frame_(usual_frame),
      x_(x.scale),
      y_(y.scale),
      placer_(usual_frame.grown(-2)) {
  add_x_axis(drawing_, frame_, log_axis(x.name, x_, frame_.width));
  add_y_axis(drawing_, frame_, log_axis(y.name, y_));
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
