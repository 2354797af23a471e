#include "app/report/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "app/report/frontier.hpp"
#include "app/staleness.hpp"

namespace roundfold {
namespace {

std::string count(const Row::Count& value) { return value ? std::to_string(*value) : "-"; }

std::string real(const Row::Real& value, int decimals) {
  return value ? fmt::format("{:.{}f}", *value, decimals) : "-";
}

std::string rate(const Row::Real& mbps) { return real(mbps, mbps < 100 ? 1 : 0); }

std::string clock_of(const Row& row) {
  if (row.fmax_min_mhz == row.fmax_max_mhz) return real(row.fmax_mhz, 1);
  return fmt::format("{} ({}-{})", real(row.fmax_mhz, 1), real(row.fmax_min_mhz, 1),
                     real(row.fmax_max_mhz, 1));
}

std::string status_of(const Row& row) {
  return is_stale(row) ? row.status + ", stale" : row.status;
}

Strings hardware_cells(const Row& row) {
  Row::Real per_cell;
  if (is_plotted(row)) {
    per_cell = row.throughput_mbps.value_or(0) / static_cast<double>(row.logic_cells.value_or(1));
  }
  return {row.subject(),
          row.device.value_or("-"),
          status_of(row),
          count(row.logic_cells),
          count(row.luts),
          count(row.ffs),
          count(row.brams),
          clock_of(row),
          row.cycles_per_block ? fmt::format("{:g}", *row.cycles_per_block) : "-",
          rate(row.throughput_mbps),
          rate(row.single_stream_mbps),
          real(per_cell, 3)};
}

std::string algorithm_of(const Row& row) {
  return row.revision().empty() ? row.algorithm : row.algorithm + " " + row.revision();
}

Strings mcu_cells(const Row& row) {
  return {algorithm_of(row),
          row.engine.value_or("-"),
          status_of(row),
          real(row.cycles_per_block, 0),
          real(row.decrypt_cycles_per_block, 0),
          count(row.key_setup_cycles),
          count(row.flash_bytes),
          count(row.ram_bytes),
          count(row.stack_bytes),
          row.clock_mhz ? fmt::format("{:g}", *row.clock_mhz) : "-",
          row.throughput_mbps ? real(1000 * *row.throughput_mbps, 1) : "-"};
}

Strings software_cells(const Row& row) {
  return {algorithm_of(row),        row.engine.value_or("-"),  status_of(row),
          row.mode.value_or("-"),   count(row.block_bits),     count(row.message_bytes),
          real(row.ns_per_byte, 3), rate(row.throughput_mbps), rate(row.single_stream_mbps)};
}

// Rivals stand together, smallest first.
std::vector<std::size_t> reading_order(const Rows& rows) {
  std::vector<std::size_t> order(rows.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    return std::tie(rows[i].block_bits, rows[i].algorithm, rows[i].device, rows[i].logic_cells);
  });
  return order;
}

std::vector<Table::Column> columns(const Strings& text, const Strings& numeric) {
  std::vector<Table::Column> all;
  for (const auto& heading : text) all.push_back({heading, false});
  for (const auto& heading : numeric) all.push_back({heading, true});
  return all;
}

}  // namespace

std::vector<Table> make_tables(const Rows& rows) {
  Table hardware{
      .title = "Hardware",
      .columns = columns(
          {"design", "device", "status"},
          {"cells", "LUTs", "FFs", "RAMs", "MHz", "cycles", "Mbit/s", "chained", "per cell"}),
      .method =
          "Area is the core alone, after packing. MHz is from routing, the median over seeds.\n"
          "Cycles a block are counted in simulation. Chained is Mbit/s for one stream, as in CBC.\n"
          "Per cell is Mbit/s for each logic cell. Nothing here has run on a board."};
  Table software{.title = "Software",
                 .columns = columns({"algorithm", "engine", "status", "mode"},
                                    {"block bits", "bytes", "ns/byte", "Mbit/s", "chained"}),
                 .method = "Measured in wall time on one thread, without key setup."};
  Table mcus{
      .title = "8-bit software",
      .columns =
          columns({"algorithm", "engine", "status"},
                  {"cycles", "decrypt", "key setup", "flash", "RAM", "stack", "MHz", "kbit/s"}),
      .method =
          "Cycles a block are counted in a simulator; the 8052's are machine cycles of 12 clocks.\n"
          "Bytes of flash and RAM are for encryption and key setup. RAM includes the stack.\n"
          "The clock is assumed. Nothing here has run on a board."};

  const std::vector<bool> frontier = find_frontier(rows);
  for (const std::size_t i : reading_order(rows)) {
    const Row& row = rows[i];
    const auto add = [&](Table& table, const Strings& cells) {
      table.lines.push_back({cells, frontier[i], row.note.value_or("")});
    };
    if (row.design) {
      add(hardware, hardware_cells(row));
    } else if (row.device) {
      add(mcus, mcu_cells(row));
    } else {
      add(software, software_cells(row));
    }
  }
  std::vector<Table> tables{hardware, software, mcus};
  std::erase_if(tables, [](const Table& table) { return table.lines.empty(); });
  return tables;
}

std::string table_text(const Table& table) {
  Table::Line heading;
  std::vector<std::size_t> widths;
  for (const auto& column : table.columns) {
    heading.cells.push_back(column.heading);
    widths.push_back(column.heading.size());
  }
  for (const auto& line : table.lines) {
    for (std::size_t i = 0; i < widths.size(); ++i) {
      widths[i] = std::max(widths[i], line.cells[i].size());
    }
  }

  std::string text;
  const auto add = [&](const Table::Line& line) {
    Strings cells;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      cells.push_back(table.columns[i].numeric ? fmt::format("{:>{}}", line.cells[i], widths[i])
                                               : fmt::format("{:<{}}", line.cells[i], widths[i]));
    }
    text += fmt::format("{} {}\n", line.on_frontier ? '*' : ' ', join(cells, "  "));
    if (!line.note.empty()) text += "    " + replace_all(line.note, "\n", "\n    ") + "\n";
  };
  add(heading);
  std::ranges::for_each(table.lines, add);

  if (std::ranges::any_of(table.lines, &Table::Line::on_frontier)) {
    text += "* On the frontier of its algorithm and device.\n";
  }
  return text + table.method + "\n";
}

}  // namespace roundfold
