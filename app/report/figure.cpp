#include "app/report/figure.hpp"

#include <fmt/format.h>

#include <array>
#include <cctype>

#include "app/report/letters.hpp"
#include "support/job.hpp"
#include "support/scratch_folder.hpp"
#include "support/template.hpp"

namespace roundfold {
namespace {

struct Terminal {
  const char* extension;
  double marker_pixels;  // of a marker of gnuplot's size 1
  std::string (*settings)(const Drawing&);
};

std::string svg_settings(const Drawing& drawing) {
  return fmt::format("svg size {:.0f},{:.0f} fixed", drawing.width, drawing.height);
}

// A pixel becomes a point, for letters and lines too.
std::string pdf_settings(const Drawing& drawing) {
  constexpr double points_an_inch = 72;
  return fmt::format("pdfcairo size {:f}in,{:f}in fontscale 0.75 linewidth 2",
                     drawing.width / points_an_inch, drawing.height / points_an_inch);
}

constexpr Terminal svg_terminal{"svg", 9, svg_settings};
constexpr Terminal pdf_terminal{"pdf", 6, pdf_settings};

// A string literal that gnuplot can only read as text. Octal escapes are decoded after quotes,
// backticks and macros have been looked for. One that starts with 0 has four digits.
std::string gnuplot_text(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    const bool is_plain = std::isalnum(code) != 0 || code == ' ' || code >= 0x80;
    literal += is_plain ? std::string(1, letter) : fmt::format("\\{:04o}", code);
  }
  return literal + '"';
}

Json gnuplot_label(const Text& text) {
  constexpr std::array alignments{"left", "center", "right"};
  return {{"words", gnuplot_text(printable(text.words))},
          {"at", fmt::format("{:.2f},{:.2f}", text.at.x, text.at.y)},
          {"align", alignments.at(static_cast<std::size_t>(text.align))},
          {"upright", text.upright},
          {"size", text.size},
          {"colour", text.colour}};
}

std::string style_of(const Shade& shade) {
  return fmt::format("filledcurves closed fs solid noborder lc rgb '{}'", shade.colour);
}

std::string style_of(const Pen& pen) {
  return fmt::format("lines lw {} dt {} lc rgb '{}'", pen.width, pen.dashed ? "2" : "solid",
                     pen.colour);
}

std::string style_of(const Marker& marker, const Terminal& terminal) {
  constexpr std::array open_types{6, 4, 8, 12, 10, 2};
  const int type = open_types.at(static_cast<std::size_t>(marker.shape)) + int{marker.filled};
  return fmt::format("points pt {} ps {:.3f} lw {} lc rgb '{}'", type,
                     marker.size / terminal.marker_pixels, marker.size < 6 ? 0.6 : 1.2,
                     marker.colour);
}

// The points of each style. Styles are drawn in the order of their first use.
Json layers_of(const Drawing& drawing, const Terminal& terminal) {
  nlohmann::ordered_map<std::string, std::string> points;
  const auto point = [](Spot spot) { return fmt::format("{:.2f} {:.2f}\n", spot.x, spot.y); };
  for (const Shade& shade : drawing.shades) {
    points[style_of(shade)] += point(shade.corner) + point({shade.corner.x, shade.opposite.y}) +
                               point(shade.opposite) + point({shade.opposite.x, shade.corner.y}) +
                               "\n";
  }
  for (const auto& [pen, line] : drawing.lines) {
    points[style_of(pen)] += point(line.from) + point(line.to) + "\n";
  }
  for (const auto& [marker, spot] : drawing.marks) {
    points[style_of(marker, terminal)] += point(spot);
  }
  Json layers;
  for (const auto& [style, data] : points) layers.push_back({{"style", style}, {"points", data}});
  return layers;
}

Json figure_values(const Drawing& drawing, const Terminal& terminal, const std::string& file) {
  Json figure = {{"terminal", terminal.settings(drawing)},
                 {"file", file},
                 {"width", drawing.width},
                 {"height", drawing.height},
                 {"layers", layers_of(drawing, terminal)}};
  for (const Text& text : drawing.texts) figure["labels"].push_back(gnuplot_label(text));
  return figure;
}

// A browser would show gnuplot's names for its layers as tooltips.
std::string without_titles(std::string_view svg) {
  constexpr std::string_view end_tag = "</title>";
  std::string kept;
  for (auto end = svg.find(end_tag); end != std::string_view::npos; end = svg.find(end_tag)) {
    kept += svg.substr(0, svg.find("<title>"));
    svg.remove_prefix(end + end_tag.size());
  }
  return kept.append(svg);
}

FolderContent rendered(const std::map<std::string, Drawing>& drawings,
                       const std::vector<Terminal>& terminals) {
  Json values;
  Strings outputs;
  for (const Terminal& terminal : terminals) {
    for (const auto& [name, drawing] : drawings) {
      outputs.push_back(name + "." + terminal.extension);
      values["figures"].push_back(figure_values(drawing, terminal, outputs.back()));
    }
  }
  const ScratchFolder scratch;
  Job job(scratch.path());
  job.write("figure.gp", fill_template("app/report/templates/figures.gp", values));
  job.run(find_tool(gnuplot_spec), {"draw", {"--default-settings", "figure.gp"}});
  FolderContent files;
  for (const auto& name : outputs) {
    files[name] = name.ends_with(".svg") ? without_titles(job.read(name)) : job.read(name);
  }
  return files;
}

}  // namespace

const ToolSpec gnuplot_spec{.name = "gnuplot",
                            .program = "gnuplot",
                            .variable = "ROUNDFOLD_GNUPLOT",
                            .remedy = "run scripts/build or install Debian's gnuplot-nox"};

FolderContent draw_charts(const std::vector<Chart>& charts) {
  std::map<std::string, Drawing> drawings{
      {"area-time",
       {.width = 540,
        .height = 60,
        .texts = {{"No design was routed, so there is nothing to plot.", {270, 30}}}}}};
  for (const Chart& chart : charts) {
    const Strings names = panel_names(chart);
    std::vector<Drawing> panels;
    panels.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
      panels.push_back(drawings[names[i]] = chart.panels[i].drawing);
    }
    if (!panels.empty()) drawings[chart.name] = tiled(panels);
  }
  return rendered(drawings, {svg_terminal, pdf_terminal});
}

std::string svg_of(const Drawing& drawing) {
  return rendered({{"figure", drawing}}, {svg_terminal}).at("figure.svg");
}

}  // namespace roundfold
