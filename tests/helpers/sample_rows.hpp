// Made-up results, for the tests of the report.
#pragma once

#include "app/measure/row.hpp"

namespace roundfold {

inline Row routed(const std::string& parameters, int cells, double mbps, int brams = 0) {
  Row row;
  row.algorithm = "threefish-256";
  row.design = "threefish-256:" + parameters;
  row.device = "ice40-hx8k";
  row.status = status::routed;
  row.logic_cells = cells;
  row.brams = brams;
  row.throughput_mbps = mbps;
  return row;
}

inline Row measured(const std::string& engine, double mbps) {
  Row row;
  row.algorithm = "threefish-256";
  row.engine = engine;
  row.status = status::measured;
  row.throughput_mbps = row.single_stream_mbps = mbps;
  if (engine.starts_with("cpu")) return row;
  const bool is_avr = engine.starts_with("avr");
  row.device = is_avr ? "atmega1284p" : "8052";
  row.cycle_unit = is_avr ? "clock" : "machine_cycle";
  row.clock_mhz = is_avr ? 16 : 12;
  row.cycles_per_block = 4096 / mbps;
  row.flash_bytes = static_cast<std::int64_t>(10'000 * mbps);
  row.ram_bytes = 120;
  return row;
}

inline Row with_spread(Row row) {
  row.fmax_mhz = 100;
  row.fmax_min_mhz = 80;
  row.fmax_max_mhz = 110;
  return row;
}

}  // namespace roundfold
