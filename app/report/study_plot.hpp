// A study's figure: panels side by side, drawn by gnuplot. Nothing that a user wrote goes into one.
#pragma once

#include <string>
#include <vector>

#include "support/text.hpp"

namespace roundfold::studies {

// Those of Okabe and Ito, which the colour-blind can tell apart, for any number.
std::string colour(std::size_t number);

// Points in that colour, and of a shape of their own, in gnuplot's words.
std::string marker(std::size_t number);

struct Curve {
  std::string title;  // in the key, unless it is empty
  std::string style;  // what follows "with"
  std::vector<std::vector<double>> points{};
};

struct Panel {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::string settings;  // commands of gnuplot, a line each
  std::vector<Curve> curves{};
};

// Settings that put the key under a panel, in that many rows.
std::string key_below(int rows);

// The command that names the positions 0, 1 and so on of the axis x or y.
std::string named_ticks(char axis, const Strings& names);

// An SVG document. Throws ToolError.
std::string draw(const std::vector<Panel>& panels);

}  // namespace roundfold::studies
