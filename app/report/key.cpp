#include "app/report/key.hpp"

namespace roundfold {
namespace {

constexpr double text_size = 11;
constexpr double line_height = 16;
constexpr double spacing = 10;

double sample_width(const KeyEntry& entry) {
  if (entry.pen && !entry.is_whisker) return 24;
  return entry.marker || entry.is_whisker || entry.shade ? 14 : 0;
}

double width_of(const KeyEntry& entry) {
  return sample_width(entry) + text_width(entry.meaning, text_size) + spacing;
}

void add_entry(Drawing& drawing, const KeyEntry& entry, Spot at) {
  const double middle = at.x + sample_width(entry) / 2 - 2;
  if (entry.shade)
    drawing.shades.push_back({*entry.shade, {at.x, at.y - 5}, {at.x + 10, at.y + 5}});
  if (entry.marker) drawing.marks.emplace_back(*entry.marker, Spot{middle, at.y});
  if (entry.pen) {
    const auto lines = entry.is_whisker ? whisker({middle, at.y - 5}, {middle, at.y + 5})
                                        : std::vector<Segment>{{at, {at.x + 19, at.y}}};
    for (const Segment& line : lines) drawing.lines.emplace_back(*entry.pen, line);
  }
  drawing.texts.push_back(
      {entry.meaning, {at.x + sample_width(entry), at.y}, Align::left, text_size});
}

}  // namespace

std::vector<Segment> whisker(Spot top, Spot bottom) {
  const auto cap = [](Spot end) { return Segment{{end.x - 5, end.y}, {end.x + 5, end.y}}; };
  return {{top, bottom}, cap(top), cap(bottom)};
}

void add_key(Drawing& drawing, const std::vector<KeyEntry>& entries) {
  for (auto first = entries.begin(); first != entries.end();) {
    auto end = first;
    double width = width_of(*end++);
    while (end != entries.end() && width + width_of(*end) <= drawing.width - 2 * spacing) {
      width += width_of(*end++);
    }
    for (double x = (drawing.width - width + spacing) / 2; first != end; ++first) {
      add_entry(drawing, *first, {x, drawing.height + line_height / 2});
      x += width_of(*first);
    }
    drawing.height += line_height;
  }
  drawing.height += spacing;
}

}  // namespace roundfold
