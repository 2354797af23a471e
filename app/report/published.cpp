#include "app/report/published.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "app/measure/describe.hpp"
#include "support/error.hpp"
#include "support/locations.hpp"

namespace roundfold {
namespace {

using Wanted = std::function<bool(const std::string& algorithm)>;

// The table of published.json that stands beside such rows, if there is one.
std::string literature_for(RowKind kind) {
  switch (kind) {
    case RowKind::fpga:
    case RowKind::xilinx:
      return "fpga";
    case RowKind::cell_library:
      return "asic";
    case RowKind::mcu:
      return "8-bit";
    case RowKind::cpu:
      break;
  }
  return "";
}

Table table_from(const Json& file, const std::string& kind, const Wanted& is_wanted) {
  const Json& part = file.at("tables").at(kind);
  const auto figures = part.at("figures").get<Strings>();
  Table table{
      .title = part.at("title"),
      .columns = make_columns({"algorithm", "design", "technology", "status", "source"}, figures),
      .name = "published-" + kind};
  Strings method{part.at("caution").get<std::string>()};
  for (const Json& entry : part.at("entries")) {
    if (!is_wanted(entry.at("algorithm"))) continue;
    const std::string source = entry.at("source");
    Strings cells{entry.at("algorithm"), entry.at("design"), entry.at("technology"), "published",
                  source};
    for (const auto& figure : figures) cells.push_back(entry.value(figure, "-"));
    table.lines.push_back({cells});
    const std::string citation = source + ": " + file.at("sources").at(source).get<std::string>();
    if (!contains(method, citation)) method.push_back(citation);
  }
  table.method = join(method, "\n");
  return table;
}

Table published_table(const std::string& kind, const Wanted& is_wanted) {
  const fs::path path = data_folder() / "app/report/published.json";
  try {
    return table_from(Json::parse(read_file(path)), kind, is_wanted);
  } catch (const Json::exception& error) {
    throw ToolError(fmt::format("{} is damaged: {}", path.string(), error.what()));
  }
}

std::vector<Table> with_published(const Rows& rows, const std::vector<RowKind>& kinds,
                                  const Wanted& is_wanted) {
  const std::vector<Table> own = make_tables(rows);
  const auto literature_at = [&](std::size_t i) {
    if (i == own.size()) return std::string();
    const RowKind kind = kind_of(rows[own[i].lines.front().row.value_or(0)]);
    return std::ranges::count(kinds, kind) > 0 ? literature_for(kind) : "";
  };
  std::vector<Table> tables;
  for (std::size_t i = 0; i < own.size(); ++i) {
    tables.push_back(own[i]);
    if (literature_at(i).empty() || literature_at(i) == literature_at(i + 1)) continue;
    Table published = published_table(literature_at(i), is_wanted);
    if (!published.lines.empty()) tables.push_back(std::move(published));
  }
  return tables;
}

}  // namespace

std::vector<Table> report_tables(const Rows& rows) {
  return with_published(rows, {RowKind::fpga, RowKind::xilinx, RowKind::cell_library, RowKind::mcu},
                        [](const std::string& /*algorithm*/) { return true; });
}

std::vector<Table> terminal_tables(const Rows& rows) {
  // A source that gives no state size has a family's name.
  const auto is_here = [&](const std::string& algorithm) {
    return std::ranges::any_of(
        rows, [&](const Row& row) { return row.algorithm.starts_with(algorithm); });
  };
  return with_published(rows, {RowKind::xilinx, RowKind::cell_library}, is_here);
}

}  // namespace roundfold
