// The area-time tables, for the terminal and for the page alike.
#pragma once

#include <string>
#include <vector>

#include "app/row.hpp"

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
  };

  std::string title;
  std::vector<Column> columns;
  std::vector<Line> lines{};
  std::string method{};  // how its figures were obtained
};

// Hardware and then software, each only if it has rows.
std::vector<Table> make_tables(const Rows& rows);

std::string table_text(const Table& table);

}  // namespace roundfold
