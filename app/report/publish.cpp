#include "app/report/publish.hpp"

#include <fmt/format.h>

#include "app/measure/results_file.hpp"
#include "app/measure/staleness.hpp"
#include "app/report/best.hpp"
#include "app/report/figure.hpp"
#include "app/report/latex.hpp"
#include "app/report/page.hpp"
#include "app/report/published.hpp"
#include "app/report/report_folder.hpp"

namespace roundfold {
namespace {

void print_tables(const Rows& rows) {
  Strings texts;
  for (const Table& table : terminal_tables(rows)) texts.push_back(table_text(table));
  fmt::print("{}", join(texts, "\n"));
}

}  // namespace

void print_row(const Row& row, bool json) {
  if (!json) return print_tables({row});
  Json fields = row_to_json(row);
  fields["stale"] = is_stale(row);
  fmt::print("{}", to_text(document(fields)));
}

void print_rows(const Rows& rows, bool json) {
  if (!json) return print_tables(rows);
  Json results = results_document(rows);
  for (std::size_t i = 0; i < rows.size(); ++i) results["rows"][i]["stale"] = is_stale(rows[i]);
  fmt::print("{}", to_text(results));
}

void draw_report(const Rows& rows, const fs::path& folder, const std::optional<Table>& changes) {
  // First, so that a gnuplot that breaks leaves this at least.
  FolderContent csv{{"results.csv", results_csv(rows)}};
  write_drawn_files(folder, csv);

  std::vector<Table> tables = report_tables(rows);
  if (Table failures = failure_table(rows); !failures.lines.empty()) {
    tables.push_back(std::move(failures));
  }
  const std::vector<Chart> charts = make_charts(rows);
  FolderContent files = draw_charts(charts);
  files["report.html"] = report_page({rows, tables, charts, files, changes});

  tables.insert(tables.begin(), best_table(rows));
  if (changes) tables.insert(tables.begin(), *changes);
  std::erase_if(tables, [](const Table& table) { return table.lines.empty(); });
  files.merge(latex_files(tables));
  write_drawn_files(folder, files);
  files.merge(csv);
  remove_other_drawn_files(folder, files);
}

void announce_report(const fs::path& folder) {
  std::fflush(stdout);
  fmt::print(stderr, "\nReport: {}\n", (folder / "report.html").string());
}

}  // namespace roundfold
