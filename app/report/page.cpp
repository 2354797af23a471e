#include "app/report/page.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "app/measure/describe.hpp"
#include "app/measure/rerun.hpp"
#include "app/measure/staleness.hpp"
#include "app/report/critical_path.hpp"
#include "app/report/first_screen.hpp"
#include "app/report/html.hpp"
#include "app/report/page_assets.hpp"

namespace roundfold {
namespace {

constexpr const char* frame = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>roundfold: where should this run?</title>
<style>{style}</style>
<script>{script}</script>
</head>
<body>
<header><h1>Where should this run?</h1>
<p>{summary} A name leads to its command and critical path.</p>
<nav>{links}</nav></header>
{content}</body>
</html>
)";

struct Section {
  std::string id;
  std::string title;
  std::string html;
};

std::string summary(const Rows& rows) {
  std::map<std::string, std::size_t> by_status;
  for (const Row& row : rows)
    ++by_status[row.status == status::does_not_fit ? "did not fit" : row.status];
  Strings parts;
  for (const auto& [status, count] : by_status) {
    parts.push_back(fmt::format("{} {}", count, status));
  }
  const auto stale = std::ranges::count_if(rows, is_stale);
  return fmt::format("{}{}{}{}.", counted(rows.size(), "result"), rows.empty() ? "" : ": ",
                     html_text(join(parts, ", ")),
                     stale > 0 ? fmt::format("; {} stale", stale) : "");
}

Section chart_section(const Chart& chart, const FolderContent& figures) {
  std::string html =
      fmt::format("<p class=\"method\">{}</p>\n<div class=\"panels\">\n", html_text(chart.caption));
  for (const auto& name : panel_names(chart)) {
    const auto svg = figures.find(name + ".svg");
    if (svg == figures.end()) continue;
    const std::size_t start = std::min(svg->second.find("<svg"), svg->second.size());
    html += fmt::format("<figure>{}<figcaption>{}.svg and .pdf</figcaption></figure>\n",
                        svg->second.substr(start), name);
  }
  return {chart.name, chart.title, html + "</div>\n"};
}

Section table_section(const Table& table) {
  const auto cell = [&](const char* tag, std::size_t column, const std::string& content) {
    return fmt::format("<{0}{1}>{2}</{0}>", tag,
                       table.columns[column].numeric ? R"( class="number")" : "", content);
  };
  std::string html = R"(<div class="scroll"><table class="data"><thead><tr>)";
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    html += cell("th", i, html_text(table.columns[i].heading));
  }
  html += "</tr></thead>\n<tbody>\n";
  for (const Table::Line& line : table.lines) {
    html += line.on_frontier ? R"(<tr class="frontier">)" : "<tr>";
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      const bool is_link = i == 0 && line.row;
      html +=
          cell("td", i, is_link ? row_link(*line.row, line.cells[i]) : html_text(line.cells[i]));
    }
    html += "</tr>\n";
  }
  const bool has_frontier = std::ranges::any_of(table.lines, &Table::Line::on_frontier);
  html += fmt::format("</tbody></table></div>\n<p class=\"method lines\">{}{}</p>\n",
                      has_frontier ? "● On the frontier of its algorithm and device.\n" : "",
                      html_text(table.method));
  return {table.name, table.title, html};
}

// Shown only while a link leads to it. The link that closes it has no target, so nothing scrolls.
std::string row_details(const Row& row, std::size_t place) {
  std::string html = fmt::format(
      R"(<aside class="row" id="{}"><a class="close" href="#closed">Close</a><h3>{}</h3><p>{}: {}.{}</p>)",
      row_id(place), html_text(row.subject()), html_text(setting_of(row)), html_text(row.status),
      is_stale(row) ? " Stale, so a rerun may give other figures." : "");
  if (row.note) html += "<pre>" + html_text(*row.note) + "</pre>";
  html += R"(<h4>To rerun</h4><pre class="command">)" + html_text(rerun_command(row)) + "</pre>";
  if (const std::string path = critical_path_text(row); !path.empty()) {
    html += "<h4>Critical path</h4><pre>" + html_text(path) + "</pre>";
  } else if (row.status == status::routed) {
    html += "<p>No critical path was recorded.</p>";
  }
  return html + "</aside>\n";
}

std::string tools_used(const Rows& rows) {
  std::set<std::string> lines;
  const auto add = [&](const std::string& name, const Json& value) {
    if (value.is_string()) lines.insert(name + ": " + value.get<std::string>());
  };
  for (const Row& row : rows) {
    if (!row.provenance.is_object()) continue;
    add("processor", row.provenance.value("processor", Json()));
    const Json tools = row.provenance.value("tools", Json::object());
    for (const auto& [name, version] : tools.items()) add(name, version);
  }
  std::string html = "<ul class=\"method\">\n";
  for (const auto& line : lines) html += "<li>" + html_text(line) + "</li>\n";
  return html +
         "</ul>\n<p class=\"method\">results.json has each row's flags, seeds and source hash. A "
         "stale row's sources, flags or tools have changed since it was measured.</p>\n";
}

std::string section_html(const Section& section) {
  return fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", section.id,
                     html_text(section.title), section.html);
}

}  // namespace

std::string report_page(const PageParts& parts) {
  std::vector<Section> sections;
  if (parts.changes) sections.push_back(table_section(*parts.changes));
  for (const Chart& chart : parts.charts) {
    if (!chart.panels.empty()) sections.push_back(chart_section(chart, parts.figures));
  }
  for (const Table& table : parts.tables) sections.push_back(table_section(table));
  sections.push_back({"tools", "Measured with", tools_used(parts.rows)});

  std::string links;
  std::string content = first_screen_html(parts.rows);
  for (const Section& section : sections) {
    links += fmt::format("<a href=\"#{}\">{}</a>\n", section.id, html_text(section.title));
    content += section_html(section);
  }
  for (std::size_t i = 0; i < parts.rows.size(); ++i) content += row_details(parts.rows[i], i);
  return fmt::format(frame, fmt::arg("style", page_style), fmt::arg("script", page_script),
                     fmt::arg("summary", summary(parts.rows)), fmt::arg("links", links),
                     fmt::arg("content", content));
}

}  // namespace roundfold
