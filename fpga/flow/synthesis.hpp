// Synthesis and packing: the area of a core, and whether it fits a device.
#pragma once

#include <optional>
#include <string>

#include "fpga/devices/devices.hpp"
#include "fpga/flow/timed_step.hpp"
#include "support/hdl.hpp"

namespace roundfold {

// The core alone is counted. For a device that is routed, the entry also holds it in its harness.
struct Netlist {
  CacheEntry entry;
  int luts;
  int ffs;
  int brams;
  fs::path constraints{};  // a file that routing needs beside it, and that the key covers

  [[nodiscard]] fs::path with_harness() const { return entry.folder / "top.json"; }
};

struct Packing {
  int logic_cells;
  int harness_cells;
  std::string shortage;  // what the device has too few of; empty if the design fits
};

fs::path harness_source();

// The Yosys commands that leave only cells, once those are mapped, even where the RTL keeps
// modules. Yosys's records of the hierarchy are cells that an older nextpnr refuses.
inline constexpr const char* flatten_core_script = R"(setattr -unset keep_hierarchy
setattr -mod -unset keep_hierarchy
flatten
delete t:$scopeinfo)";

// Throws Unmeasurable, with the types' names, if there are any.
void require_no_unknown_cells(const Strings& types, const Device& device);

// Within a timed step. The script and its log are NAME.ys and NAME.log.
void run_yosys(const TimedSteps& steps, Job& job, const std::string& name,
               const std::string& script);

// Each gives nothing if a tool ran out of time. A cell of unknown area is Unmeasurable.
std::optional<Netlist> synthesize(const TimedSteps& steps, const HdlSnapshot& hdl,
                                  const Device& device);
std::optional<Packing> pack(const TimedSteps& steps, const Netlist& netlist, const Device& device);

}  // namespace roundfold
