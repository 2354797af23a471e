// Where each algorithm should run: its best rows on each platform.
#pragma once

#include <string>
#include <vector>

#include "app/measure/describe.hpp"
#include "app/report/table.hpp"

namespace roundfold {

// Each is a place in the rows. Only an FPGA has an area, so elsewhere the last two say nothing.
struct PlatformBest {
  RowKind kind;
  std::string name;  // with the clock of an 8-bit processor
  std::size_t fastest;
  std::size_t fastest_chained;
  std::size_t smallest;
  std::size_t best_per_cell;
};

// An algorithm, of one revision and one block size.
struct WorkloadBest {
  std::string name;
  std::vector<PlatformBest> platforms;  // the 8051, the AVR, CPU engines and FPGAs, in that order
};

// Of the rows that have a throughput. A block size that only CPUs have is left out, if the
// algorithm also runs elsewhere.
std::vector<WorkloadBest> find_best(const Rows& rows);

// With a line for each of those rows. It may have none.
Table best_table(const Rows& rows);

}  // namespace roundfold
