#include "app/report/drawing.hpp"

#include <algorithm>

#include "app/report/letters.hpp"

namespace roundfold {
namespace {

double width_in_ems(char32_t letter) {
  const auto is_among = [&](std::u32string_view letters) {
    return letters.find(letter) != std::u32string_view::npos;
  };
  if (is_among(U" ,.:;'/ijl|I")) return 0.34;
  if (is_among(U"()[]-frt")) return 0.42;
  if (letter > 0x7F || is_among(U"mMW@%")) return 1;
  if (is_among(U"=+<>#&^~w")) return 0.84;
  return letter >= 'A' && letter <= 'Z' ? 0.79 : 0.64;
}

void paste(Drawing& whole, const Drawing& part, Spot corner) {
  const auto moved = [&](Spot spot) { return Spot{spot.x + corner.x, spot.y + corner.y}; };
  for (const Shade& shade : part.shades) {
    whole.shades.push_back({shade.colour, moved(shade.corner), moved(shade.opposite)});
  }
  for (const auto& [pen, line] : part.lines) {
    whole.lines.push_back({pen, {moved(line.from), moved(line.to)}});
  }
  for (const auto& [marker, spot] : part.marks) whole.marks.emplace_back(marker, moved(spot));
  for (Text text : part.texts) {
    text.at = moved(text.at);
    whole.texts.push_back(text);
  }
  whole.width = std::max(whole.width, corner.x + part.width);
  whole.height = std::max(whole.height, corner.y + part.height);
}

}  // namespace

double text_width(std::string_view words, double size) {
  double ems = 0;
  for (const char32_t letter : letters_of(words)) ems += width_in_ems(letter);
  return ems * size;
}

Drawing tiled(const std::vector<Drawing>& panels) {
  const std::size_t columns = panels.size() > 8 ? 3 : 2;
  Drawing whole;
  Spot corner{0, 0};
  for (std::size_t i = 0; i < panels.size(); ++i) {
    if (i % columns == 0) corner = {0, whole.height};
    paste(whole, panels[i], corner);
    corner.x += panels[i].width;
  }
  return whole;
}

}  // namespace roundfold
