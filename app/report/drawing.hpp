// A picture as shades, lines, marks and text. Lengths are in pixels, from the upper left corner.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace roundfold {

// The first three have Okabe and Ito's hues, which the colour-blind can tell apart.
namespace ink {
inline constexpr std::string_view blue = "#0072b2";
inline constexpr std::string_view orange = "#c45200";
inline constexpr std::string_view green = "#00805e";
inline constexpr std::string_view black = "#1f2937";
inline constexpr std::string_view grey = "#6b7280";
inline constexpr std::string_view light = "#c3c8d0";
inline constexpr std::string_view pale = "#dfe2e7";
inline constexpr std::string_view faint = "#eceef1";
}  // namespace ink

struct Spot {
  double x;
  double y;

  bool operator==(const Spot&) const = default;
};

struct Segment {
  Spot from;
  Spot to;
};

// A filled rectangle.
struct Shade {
  std::string_view colour;
  Spot corner;
  Spot opposite;
};

struct Pen {
  std::string_view colour;
  double width = 1;
  bool dashed = false;

  bool operator==(const Pen&) const = default;
};

struct Marker {
  enum class Shape { circle, square, triangle, diamond, wedge, cross };

  Shape shape;
  bool filled;
  std::string_view colour;
  double size = 8;

  bool operator==(const Marker&) const = default;
};

enum class Align { left, centre, right };

struct Text {
  std::string words;
  Spot at;  // halfway up the letters
  Align align = Align::centre;
  double size = 12;
  std::string_view colour = ink::black;
  bool upright = false;
};

// Shades lie under lines, lines under marks, and marks under text.
struct Drawing {
  double width = 0;
  double height = 0;
  std::vector<Shade> shades{};
  std::vector<std::pair<Pen, Segment>> lines{};
  std::vector<std::pair<Marker, Spot>> marks{};
  std::vector<Text> texts{};
};

// In DejaVu Sans, the widest font that is likely to stand in for Helvetica.
double text_width(std::string_view words, double size);

// Side by side, in lines of two or three.
Drawing tiled(const std::vector<Drawing>& panels);

}  // namespace roundfold
