#include "app/report/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "app/measure/describe.hpp"
#include "app/measure/optional_json.hpp"
#include "app/measure/rerun.hpp"
#include "app/measure/staleness.hpp"
#include "app/report/critical_path.hpp"
#include "app/report/first_screen.hpp"
#include "support/locations.hpp"
#include "support/template.hpp"

namespace roundfold {
namespace {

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
                     join(parts, ", "), stale > 0 ? fmt::format("; {} stale", stale) : "");
}

Json chart_section(const Chart& chart, const FolderContent& figures) {
  Json panels = Json::array();
  for (const auto& name : panel_names(chart)) {
    const auto svg = figures.find(name + ".svg");
    if (svg == figures.end()) continue;
    const std::size_t start = std::min(svg->second.find("<svg"), svg->second.size());
    panels.push_back({{"name", name}, {"svg", svg->second.substr(start)}});
  }
  return {{"id", chart.name},
          {"title", chart.title},
          {"chart", {{"caption", chart.caption}, {"panels", panels}}}};
}

Json cell_in(const Table::Column& column, const std::string& content) {
  return {{column.numeric ? "number" : "text", content}};
}

Json page_line(const Table& table, const Table::Line& line) {
  Json values = {{"on_frontier", line.on_frontier}};
  if (line.row) values["link"] = {{"row", *line.row + 1}, {"name", line.cells.front()}};
  for (std::size_t i = line.row ? 1 : 0; i < line.cells.size(); ++i) {
    values["cells"].push_back(cell_in(table.columns[i], line.cells[i]));
  }
  return values;
}

Json table_section(const Table& table) {
  Json values = {{"method", table.method},
                 {"has_frontier", std::ranges::any_of(table.lines, &Table::Line::on_frontier)}};
  for (const Table::Column& column : table.columns) {
    values["headings"].push_back(cell_in(column, column.heading));
  }
  for (const Table::Line& line : table.lines) values["lines"].push_back(page_line(table, line));
  return {{"id", table.name}, {"title", table.title}, {"table", std::move(values)}};
}

Json row_details(const Row& row, std::size_t place) {
  return {{"row", place + 1},
          {"subject", row.subject()},
          {"setting", setting_of(row)},
          {"status", row.status},
          {"is_stale", is_stale(row)},
          {"is_routed", row.status == status::routed},
          {"note", or_null(row.note)},
          {"command", rerun_command(row)},
          {"path", unless_empty(critical_path_text(row))}};
}

std::set<std::string> tools_used(const Rows& rows) {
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
  return lines;
}

}  // namespace

std::string report_page(const PageParts& parts) {
  const fs::path templates = "app/report/templates";
  Json page = {{"style", read_file(data_folder() / templates / "page.css")},
               {"script", read_file(data_folder() / templates / "page.js")},
               {"summary", summary(parts.rows)},
               {"first_screen", first_screen_html(parts.rows)},
               {"tools", tools_used(parts.rows)}};
  if (parts.changes) page["sections"].push_back(table_section(*parts.changes));
  for (const Chart& chart : parts.charts) {
    if (!chart.panels.empty()) page["sections"].push_back(chart_section(chart, parts.figures));
  }
  for (const Table& table : parts.tables) page["sections"].push_back(table_section(table));
  for (std::size_t i = 0; i < parts.rows.size(); ++i) {
    page["rows"].push_back(row_details(parts.rows[i], i));
  }
  return fill_template(templates / "page.html", page);
}

}  // namespace roundfold
