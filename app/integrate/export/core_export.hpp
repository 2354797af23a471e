// A verified design, on its way into a folder that needs nothing of ours.
#pragma once

#include "app/measure/row.hpp"
#include "verif/bench/timing.hpp"
#include "verif/buses/bus.hpp"

namespace roundfold {

// NOLINTNEXTLINE(bugprone-exception-escape): as for Row.
struct CoreExport {
  Design design;
  Bus bus = Bus::none;
  std::string prefix{};
  HdlDesign rtl{};
  CoreTiming timing{};
  std::optional<Row> top_row{};  // of the exported top, wrapper included
  Rows core_rows{};              // earlier results for the core alone

  // Paths within the folder.
  [[nodiscard]] Strings rtl_files() const;
  [[nodiscard]] Strings driver_files() const;
  [[nodiscard]] std::string bench_file() const { return "bench/" + bench() + ".sv"; }

  [[nodiscard]] std::string bench() const;
};

// manifest.json is among them.
FolderContent files_of(const CoreExport& exported);

}  // namespace roundfold
