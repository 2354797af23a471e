// The tables of results, for the terminal, the page and LaTeX alike.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/measure/row.hpp"

namespace roundfold {

struct Table {
  struct Column {
    std::string heading;
    bool numeric;
  };
  struct Line {
    Strings cells;
    bool on_frontier = false;
    std::string note{};
    std::optional<std::size_t> row{};  // its place in the rows that the table was made from
  };

  std::string title;
  std::vector<Column> columns;
  std::vector<Line> lines{};
  std::string method{};  // how its figures were obtained
  std::string name{};    // of its file, and of its place on the page
};

std::vector<Table::Column> make_columns(const Strings& text, const Strings& numeric);

// Hardware and then software, each only if it has rows.
std::vector<Table> make_tables(const Rows& rows);

// The rows that gave no result, with the reason for each. It may have no lines.
Table failure_table(const Rows& rows);

std::string table_text(const Table& table);

}  // namespace roundfold
