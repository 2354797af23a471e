// The FPGAs and cell libraries that roundfold synthesizes for, and the tools and flags of each.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/tool.hpp"

namespace roundfold {

extern const ToolSpec yosys_spec;
extern const ToolSpec nextpnr_ice40_spec;
extern const ToolSpec nextpnr_ecp5_spec;
extern const ToolSpec sta_spec;

struct CellCounts {
  int luts = 0;
  int ffs = 0;
  int brams = 0;
};

// Yosys's cell types that each take so much of a device.
struct CellGroup {
  CellCounts each;
  Strings types;
};

struct Architecture {
  const ToolSpec* nextpnr;  // null where nothing is routed, and then so is all after the cells
  int lut_inputs;

  // Every type that a core's netlist may hold. Any other would be area that no figure counts.
  std::vector<CellGroup> cells;

  // The Yosys command that reads its models of those cells.
  std::string read_cell_models{};

  // nextpnr's name for the place of one LUT.
  std::string lut_site{};

  // The flip-flop's type, where nextpnr does not count one without a LUT as a site of that kind.
  std::string uncounted_flip_flop{};

  // nextpnr settings, tried in this order until one routes.
  std::vector<Strings> ladder{};
};

// A Liberty file, as it was when it was first named.
struct CellLibrary {
  fs::path path;
  std::string text;
  std::string sha256;
};

struct Device {
  std::string name;
  std::string part;
  const Architecture* architecture;  // null for a cell library
  std::string synthesis_command;
  Strings nextpnr_flags{};
  std::shared_ptr<const CellLibrary> library{};

  [[nodiscard]] bool is_routed() const {
    return architecture != nullptr && architecture->nextpnr != nullptr;
  }

  // What names it from any folder. A library's `name` leaves out its file's folders.
  [[nodiscard]] std::string argument() const;
};

inline constexpr std::string_view liberty_prefix = "liberty:";

const std::vector<Device>& devices();

// With `liberty:FILE` last.
Strings device_names();
Strings routed_device_names();

// Both throw InputError. A relative FILE is from `folder`.
const Device& device_named(const std::string& name, const fs::path& folder = {});
const Device& routed_device_named(const std::string& name);

}  // namespace roundfold
