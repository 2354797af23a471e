// The charts of a report. docs/reference/report.md describes each.
#pragma once

#include <string>
#include <vector>

#include "app/measure/row.hpp"
#include "app/report/drawing.hpp"

namespace roundfold {

// Our algorithms on our devices need half as many.
inline constexpr std::size_t most_panels = 64;

struct Chart {
  struct Panel {
    std::string subject;  // ends the name of its file
    Drawing drawing;
  };

  std::string name;  // of its file
  std::string title;
  std::string caption;
  std::vector<Panel> panels{};

  // Whether there is room for another panel. If not, the caption will say so.
  bool takes_another();
};

// Each has no panels if no row belongs in it.
Chart platform_chart(const Rows& rows);
Chart area_time_chart(const Rows& rows);
Chart flash_chart(const Rows& rows);

std::vector<Chart> make_charts(const Rows& rows);

// The name of each panel's file, without an extension. They differ, and are safe in any shell.
Strings panel_names(const Chart& chart);

}  // namespace roundfold
