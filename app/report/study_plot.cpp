#include "app/report/study_plot.hpp"

#include <fmt/format.h>

#include <array>

#include "app/report/gnuplot.hpp"

namespace roundfold::studies {
namespace {

// In pixels.
constexpr std::size_t panel_width = 560;
constexpr std::size_t panel_height = 480;

std::string panel_script(const Panel& panel, char letter) {
  std::string script = fmt::format(
      "reset\nset encoding utf8\nset grid lt 1 lc rgb '#e5e7eb'\nset border 3\n"
      "set tics nomirror out scale 0.5\nset pointsize 0.7\nset key reverse Left samplen 2\n"
      "set title \"({}) {}\" font ',15'\nset xlabel \"{}\"\nset ylabel \"{}\"\n{}",
      letter, panel.title, panel.x_label, panel.y_label, panel.settings);
  Strings plots;
  for (const Curve& curve : panel.curves) {
    if (curve.points.empty()) continue;
    const std::string name = fmt::format("$curve{}", plots.size());
    script += name + " << END\n";
    for (const auto& point : curve.points) script += fmt::format("{}\n", fmt::join(point, " "));
    script += "END\n";
    plots.push_back(fmt::format("{} with {} title \"{}\"", name, curve.style, curve.title));
  }
  return script + "plot " + join(plots, ", ") + "\n";
}

}  // namespace

std::string colour(std::size_t number) {
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#000000",
                               "#cc79a7", "#e69f00", "#56b4e9"};
  return fmt::format("lc rgb '{}'", colours[number % colours.size()]);
}

std::string marker(std::size_t number) {
  constexpr std::array shapes{7, 5, 9, 13, 11, 6, 4};
  return fmt::format("pt {} {}", shapes[number % shapes.size()], colour(number));
}

std::string key_below(int rows) {
  return fmt::format(
      "set bmargin at screen 0.26\nset key at graph 0.4, screen 0.125 center top maxrows {}\n",
      rows);
}

std::string named_ticks(char axis, const Strings& names) {
  Strings ticks;
  for (const std::string& name : names) ticks.push_back(fmt::format("'{}' {}", name, ticks.size()));
  return fmt::format("set {}tics ({})\n", axis, join(ticks, ", "));
}

std::string draw(const std::vector<Panel>& panels) {
  std::string script = fmt::format(
      "set terminal svg size {},{} fixed font 'Helvetica,13' background 'white'\n"
      "set output 'figure.svg'\nset multiplot layout 1,{}\n",
      panel_width * panels.size(), panel_height, panels.size());
  char letter = 'a';
  for (const Panel& panel : panels) script += panel_script(panel, letter++);
  return run_gnuplot(script + "unset multiplot\n", {"figure.svg"}).at("figure.svg");
}

}  // namespace roundfold::studies
