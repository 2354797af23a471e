// The title and the axes of a panel.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/report/plot_layout.hpp"
#include "support/text.hpp"

namespace roundfold {

inline constexpr double panel_width = 540;
inline constexpr Box usual_frame{74, 46, panel_width - 74 - 44, 300};
inline constexpr double tick_size = 11;

struct Axis {
  struct Tick {
    double value;
    std::string words;
  };

  std::string name;
  std::function<double(double)> fraction;  // from 0 at the left or the bottom, to 1
  std::vector<Tick> ticks{};

  void set_ticks(const std::vector<double>& values);
};

// With as many ticks as leave room between their numbers, if it is level and `width` long.
Axis log_axis(const std::string& name, const LogAxis& scale, std::optional<double> width = {});

Axis linear_axis(const std::string& name, double low, double high, int most_steps = 8);

// The positions 0, 1 and so on, from the top down.
Axis named_axis(const Strings& names);

// A drawing with a title at its top, and with room for the axis under `frame`.
Drawing titled_panel(const std::string& title, const Box& frame);

// The ticks, grid lines and name of the axis along the bottom, or the left side, of `frame`.
void add_x_axis(Drawing& drawing, const Box& frame, const Axis& axis);
void add_y_axis(Drawing& drawing, const Box& frame, const Axis& axis);

}  // namespace roundfold
