#include "app/report/page.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "app/report/table.hpp"

namespace roundfold {
namespace {

constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>roundfold: area and time</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1f2937; background: white;
       max-width: 1160px; margin: 1.5rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; margin-bottom: 0.2rem; }
h2 { font-size: 1.15rem; margin: 1.8rem 0 0.5rem; }
figure { margin: 1rem 0; }
figure svg { display: block; max-width: 100%; height: auto; }
figcaption, .method, .note { color: #4b5563; font-size: 0.87rem; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3rem 0.65rem; text-align: left; white-space: nowrap; }
th { border-bottom: 2px solid #9ca3af; }
td { border-top: 1px solid #e5e7eb; }
.number { text-align: right; }
.frontier { background: #eaf2fb; }
.frontier td:first-child { color: #0b5cad; }
td.note { border: 0; padding-top: 0; white-space: pre-wrap; }
</style>
</head>
<body>
<h1>Area and time</h1>
)";

std::string escape(std::string_view text) {
  std::string escaped = replace_all(text, "&", "&amp;");
  escaped = replace_all(escaped, "<", "&lt;");
  escaped = replace_all(escaped, ">", "&gt;");
  return replace_all(escaped, "\"", "&quot;");
}

std::string summary(const Rows& rows) {
  std::map<std::string, std::size_t> by_status;
  for (const Row& row : rows) ++by_status[replace_all(row.status, "_", " ")];
  Strings parts;
  for (const auto& [status, count] : by_status)
    parts.push_back(fmt::format("{} {}", count, status));
  return fmt::format("<p>{}: {}.</p>\n", counted(rows.size(), "result"), escape(join(parts, ", ")));
}

std::string figure(std::string_view svg) {
  return fmt::format(
      "<figure>\n{}<figcaption>Up and to the left is better. A design is on the frontier when no "
      "other is as good in logic cells, RAMs and throughput, and better in one. Dashed lines are "
      "software, which has no area.</figcaption>\n</figure>\n",
      svg.substr(svg.find("<svg")));
}

std::string table_html(const Table& table) {
  const auto cell = [&](const char* tag, std::size_t column, const std::string& text) {
    return fmt::format("<{0}{1}>{2}</{0}>", tag,
                       table.columns[column].numeric ? R"( class="number")" : "", escape(text));
  };
  std::string html =
      fmt::format("<h2>{}</h2>\n<div class=\"scroll\"><table>\n<tr><th></th>", table.title);
  for (std::size_t i = 0; i < table.columns.size(); ++i)
    html += cell("th", i, table.columns[i].heading);
  html += "</tr>\n";

  for (const Table::Line& line : table.lines) {
    html += line.on_frontier ? R"(<tr class="frontier"><td title="on the frontier">&#9679;</td>)"
                             : "<tr><td></td>";
    for (std::size_t i = 0; i < line.cells.size(); ++i) html += cell("td", i, line.cells[i]);
    html += "</tr>\n";
    if (line.note.empty()) continue;
    html += fmt::format(R"(<tr><td class="note"></td><td class="note" colspan="{}">{}</td></tr>)",
                        line.cells.size(), escape(line.note));
  }
  return html + fmt::format("</table></div>\n<p class=\"method\">{}</p>\n", escape(table.method));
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
  std::string html = "<h2>Measured with</h2>\n<ul class=\"method\">\n";
  for (const auto& line : lines) html += "<li>" + escape(line) + "</li>\n";
  return html +
         "</ul>\n<p class=\"method\">results.json has each row's flags, seeds and source hash. A "
         "stale row's sources, flags or tools have changed since it was measured.</p>\n";
}

}  // namespace

std::string report_page(const Rows& rows, std::string_view figure_svg) {
  std::string html = std::string(head) + summary(rows) + figure(figure_svg);
  for (const Table& table : make_tables(rows)) html += table_html(table);
  return html + tools_used(rows) + "</body>\n</html>\n";
}

}  // namespace roundfold
