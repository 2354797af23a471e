#include "app/report/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "app/report/frontier.hpp"
#include "app/report/plot_layout.hpp"
#include "support/job.hpp"
#include "support/scratch_folder.hpp"

namespace roundfold {

const ToolSpec gnuplot_spec{.name = "gnuplot",
                            .program = "gnuplot",
                            .variable = "ROUNDFOLD_GNUPLOT",
                            .remedy = "run scripts/build or install Debian's gnuplot-nox"};

namespace {

// In pixels.
constexpr double panel_width = 560;
constexpr double panel_height = 420;
constexpr double left_margin = 76;
constexpr double bottom_margin = 78;
constexpr double plot_width = panel_width - left_margin - 18;
constexpr double plot_height = panel_height - bottom_margin - 36;
constexpr double letter_width = 6.2;
constexpr double label_height = 14;
constexpr double marker_size = 10;

constexpr const char* frontier_colour = "#0b5cad";
constexpr const char* beaten_colour = "#6b7280";
constexpr const char* software_colour = "#b45309";

struct Point {
  double logic_cells;
  double mbps;
  std::string label;
  bool on_frontier;
};

struct Panel {
  std::string title;
  std::string algorithm;
  std::set<Row::Count> block_bits{};
  std::vector<Point> points{};
  std::map<std::string, double> software_mbps{};  // by engine, at its best mode and size
};

// Nothing is special inside single quotes, and a quote is written twice.
std::string gnuplot_text(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' || letter == '`'; }, ' ');
  return "'" + replace_all(text, "'", "''") + "'";
}

Point point_of(const Row& row, bool on_frontier) {
  const std::string name = row.subject();
  const auto colon = name.find(':');
  return {static_cast<double>(row.logic_cells.value_or(0)), row.throughput_mbps.value_or(0),
          colon == std::string::npos ? "default" : name.substr(colon + 1), on_frontier};
}

// Software stands only beside cores of its own block size, which is named if they have several.
void add_software(Panel& panel, const Rows& rows) {
  for (const Row& row : rows) {
    if (!row.engine || row.algorithm != panel.algorithm || !(row.throughput_mbps > 0)) continue;
    if (!panel.block_bits.contains(row.block_bits)) continue;
    std::string label = *row.engine;
    if (panel.block_bits.size() > 1) label += fmt::format(", {} bits", row.block_bits.value_or(0));
    if (!row.revision().empty()) label += ", revision " + row.revision();
    label += row.clock_mhz ? fmt::format(" at {:g} MHz", *row.clock_mhz) : ", one thread";
    double& best = panel.software_mbps[label];
    best = std::max(best, row.throughput_mbps.value_or(0));
  }
}

std::vector<Panel> group_into_panels(const Rows& rows) {
  const std::vector<bool> frontier = find_frontier(rows);
  std::vector<Panel> panels;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!is_plotted(rows[i])) continue;
    const std::string title = rows[i].algorithm + " on " + rows[i].device.value_or("?");
    auto panel = std::ranges::find(panels, title, &Panel::title);
    if (panel == panels.end()) panel = panels.insert(panel, {title, rows[i].algorithm});
    panel->points.push_back(point_of(rows[i], frontier[i]));
    panel->block_bits.insert(rows[i].block_bits);
  }
  for (Panel& panel : panels) add_software(panel, rows);

  // The frontier gets the first choice of places for labels, and is drawn from left to right.
  for (Panel& panel : panels) {
    std::ranges::stable_sort(panel.points, {}, [](const Point& point) {
      return std::pair(!point.on_frontier, point.logic_cells);
    });
  }
  return panels;
}

class PanelScript {
 public:
  explicit PanelScript(const Panel& panel) : panel_(panel) {
    std::vector<double> areas;
    std::vector<double> rates;
    for (const Point& point : panel.points) {
      areas.push_back(point.logic_cells);
      rates.push_back(point.mbps);
    }
    for (const auto& [engine, mbps] : panel.software_mbps) rates.push_back(mbps);
    x_ = LogAxis::around(areas);
    y_ = LogAxis::around(rates);
  }

  std::string write() {
    script_ = fmt::format("unset label\nunset arrow\nset title {} font ',14' offset 0,-0.4\n",
                          gnuplot_text(panel_.title));
    add_axis('x', x_);
    add_axis('y', y_);
    for (const Point& point : panel_.points) {
      placer_.reserve({x_of(point) - marker_size / 2, y_of(point.mbps) - marker_size / 2,
                       marker_size, marker_size});
    }
    for (const auto& [engine, mbps] : panel_.software_mbps) add_software_line(engine, mbps);
    for (const Point& point : panel_.points) {
      add_label(point.label, x_of(point), y_of(point.mbps),
                point.on_frontier ? frontier_colour : beaten_colour);
    }
    add_plot();
    return script_;
  }

 private:
  [[nodiscard]] double x_of(const Point& point) const {
    return x_.fraction(point.logic_cells) * plot_width;
  }
  [[nodiscard]] double y_of(double mbps) const { return y_.fraction(mbps) * plot_height; }

  void add_axis(char name, const LogAxis& axis) {
    Strings ticks;
    for (const double tick : axis.ticks()) ticks.push_back(fmt::format("'{0:.9g}' {0:f}", tick));
    script_ += fmt::format("set {0}range [{1}:{2}]\nset {0}tics ({3}) nomirror out scale 0.5\n",
                           name, axis.low, axis.high, join(ticks, ", "));
  }

  // A label with no free place is left out; the table has every point.
  void add_label(const std::string& text, double x, double y, const char* colour) {
    const double width = letter_width * static_cast<double>(text.size());
    const auto box = placer_.place(x, y, width, label_height);
    if (!box) return;
    // Text is usually narrower than its box, so it is held to the side that faces the point.
    double anchor = 0.5;
    if (box->left > x) anchor = 0;
    if (box->left + width < x) anchor = 1;
    const std::array alignment{"left", "center", "right"};
    script_ +=
        fmt::format("set label {} at graph {:f}, graph {:f} {} font ',11' tc rgb '{}' front\n",
                    gnuplot_text(text), (box->left + anchor * width) / plot_width,
                    (box->bottom + label_height / 2) / plot_height,
                    alignment.at(static_cast<std::size_t>(2 * anchor)), colour);
  }

  void add_software_line(const std::string& engine, double mbps) {
    script_ += fmt::format(
        "set arrow from graph 0, first {0:f} to graph 1, first {0:f} nohead dt 2 lc rgb '{1}'\n",
        mbps, software_colour);
    add_label(engine, 0, y_of(mbps), software_colour);
  }

  void add_plot() {
    std::string frontier;
    std::string beaten;
    for (const Point& point : panel_.points) {
      (point.on_frontier ? frontier : beaten) +=
          fmt::format("{} {:f}\n", point.logic_cells, point.mbps);
    }
    script_ += fmt::format("$frontier << END\n{}END\n$beaten << END\n{}END\n", frontier, beaten);
    script_ += fmt::format(
        "plot $frontier with steps lw 1.5 lc rgb '{0}' notitle, "
        "$frontier with points pt 7 lc rgb '{0}' title 'Pareto frontier'",
        frontier_colour);
    if (!beaten.empty()) {
      script_ += fmt::format(", $beaten with points pt 6 lw 1.5 lc rgb '{}' title 'dominated'",
                             beaten_colour);
    }
    script_ += "\n";
  }

  const Panel& panel_;
  LogAxis x_{};
  LogAxis y_{};
  LabelPlacer placer_{plot_width, plot_height};
  std::string script_;
};

std::string terminal(double width, double height) {
  return fmt::format(
      "set encoding utf8\n"
      "set terminal svg size {},{} fixed noenhanced font 'sans-serif,12' background 'white'\n"
      "set output 'figure.svg'\n",
      width, height);
}

std::string figure_script(const std::vector<Panel>& panels) {
  if (panels.empty()) {
    return terminal(2 * panel_width, 60) +
           "unset border\nunset tics\n"
           "set label 'No design was routed, so there is nothing to plot.' at screen 0.5, 0.5 "
           "center\n"
           "plot [0:1][0:1] -1 notitle\n";
  }
  const std::size_t columns = std::min<std::size_t>(panels.size(), 2);
  const std::size_t lines = (panels.size() + columns - 1) / columns;
  const double width = panel_width * static_cast<double>(columns);
  const double height = panel_height * static_cast<double>(lines);
  std::string script = terminal(width, height) +
                       "set logscale xy\nset grid lt 1 lc rgb '#e5e7eb'\nset pointsize 0.8\n"
                       "set xlabel 'area (logic cells)' offset 0,0.4\n"
                       "set ylabel 'throughput (Mbit/s)'\nset multiplot\n";

  for (std::size_t i = 0; i < panels.size(); ++i) {
    const std::size_t lines_below = lines - 1 - i / columns;
    const double left = panel_width * static_cast<double>(i % columns) + left_margin;
    const double bottom = panel_height * static_cast<double>(lines_below) + bottom_margin;
    script += fmt::format("set lmargin at screen {:f}\nset rmargin at screen {:f}\n", left / width,
                          (left + plot_width) / width);
    script += fmt::format("set bmargin at screen {:f}\nset tmargin at screen {:f}\n",
                          bottom / height, (bottom + plot_height) / height);
    script +=
        fmt::format("set key at screen {:f}, {:f} center center maxrows 1 reverse Left samplen 1\n",
                    (left + plot_width / 2) / width, (bottom - 60) / height);
    script += PanelScript(panels[i]).write();
  }
  return script + "unset multiplot\n";
}

}  // namespace

std::string draw_figure(const Rows& rows) {
  const ScratchFolder scratch;
  Job job(scratch.path());
  job.write("figure.gp", figure_script(group_into_panels(rows)));
  job.run(find_tool(gnuplot_spec), {"draw", {"--default-settings", "figure.gp"}});
  return job.read("figure.svg");
}

}  // namespace roundfold
