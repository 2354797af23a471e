#include "fpga/devices/devices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "support/digest.hpp"
#include "support/error.hpp"

namespace roundfold {
namespace {

ToolSpec pinned_tool(const std::string& name, const std::string& variable) {
  return {.name = name,
          .program = "yowasp-" + name,
          .variable = variable,
          .remedy = "run roundfold doctor --install",
          .pinned = true};
}

Device read_library(const fs::path& file) {
  constexpr TextLimits limits{.file_bytes = 1024 * mebibyte, .line_bytes = 1024 * mebibyte};
  std::string text = read_text(file, limits);
  if (text.find("library") == std::string::npos || text.find("cell") == std::string::npos) {
    throw InputError(file.string() + ": not a Liberty file; it has no library of cells");
  }
  std::string hash = sha256(text);
  return {.name = std::string(liberty_prefix) + file.filename().string(),
          .part = file.stem(),
          .architecture = nullptr,
          .synthesis_command = "synth -flatten -noabc",
          .library = std::make_shared<const CellLibrary>(
              CellLibrary{file, std::move(text), std::move(hash)})};
}

const Device& library_device(const fs::path& file) {
  static std::mutex mutex;
  static std::map<fs::path, Device> known;
  const std::scoped_lock lock(mutex);
  if (!known.contains(file)) known.emplace(file, read_library(file));
  return known.at(file);
}

// What lies beside a LUT, such as its carry logic, takes no more room; nor does a clock's buffer.
constexpr CellCounts no_room{};

std::vector<CellGroup> ice40_cells() {
  Strings flip_flops;
  for (const std::string edge : {"SB_DFF", "SB_DFFN"}) {
    for (const char* controls : {"", "R", "S", "SR", "SS", "E", "ER", "ES", "ESR", "ESS"}) {
      flip_flops.push_back(edge + controls);
    }
  }
  return {{{.luts = 1}, {"SB_LUT4"}},
          {{.ffs = 1}, flip_flops},
          {{.brams = 1}, {"SB_RAM40_4K", "SB_RAM40_4KNR", "SB_RAM40_4KNW", "SB_RAM40_4KNRNW"}},
          {no_room, {"SB_CARRY", "SB_GB"}}};
}

// A LUT RAM takes four LUTs for its bits and two for its write port.
std::vector<CellGroup> ecp5_cells() {
  return {{{.luts = 1}, {"LUT4"}},
          {{.luts = 2}, {"CCU2C"}},
          {{.luts = 6}, {"TRELLIS_DPR16X4"}},
          {{.ffs = 1}, {"TRELLIS_FF"}},
          {{.brams = 1}, {"DP16KD", "PDPW16KD"}},
          {no_room, {"PFUMX", "L6MUX21", "DCCA"}}};
}

// Memories and shift registers are made of LUTs too, and a latch takes a flip-flop's place. RAMs
// are counted in blocks of 18 kbit.
std::vector<CellGroup> xc7_cells() {
  return {{{.luts = 1}, {"INV", "LUT1", "LUT2", "LUT3", "LUT4", "LUT5", "LUT6", "LUT6_2"}},
          {{.luts = 1}, {"SRL16E", "SRLC16E", "SRLC32E", "RAM32X1S", "RAM64X1S"}},
          {{.luts = 2}, {"RAM32X1D", "RAM64X1D", "RAM128X1S"}},
          {{.luts = 4}, {"RAM32M", "RAM64M", "RAM128X1D", "RAM256X1S"}},
          {{.ffs = 1}, {"FDRE", "FDSE", "FDCE", "FDPE", "FDRE_1", "FDSE_1", "FDCE_1", "FDPE_1"}},
          {{.ffs = 1}, {"LDCE", "LDPE"}},
          {{.brams = 1}, {"RAMB18E1"}},
          {{.brams = 2}, {"RAMB36E1"}},
          {no_room, {"CARRY4", "MUXCY", "XORCY", "MUXF7", "MUXF8", "BUFG", "GND", "VCC"}}};
}

}  // namespace

const ToolSpec yosys_spec = pinned_tool("yosys", "ROUNDFOLD_YOSYS");
const ToolSpec nextpnr_ice40_spec = pinned_tool("nextpnr-ice40", "ROUNDFOLD_NEXTPNR_ICE40");
const ToolSpec nextpnr_ecp5_spec = pinned_tool("nextpnr-ecp5", "ROUNDFOLD_NEXTPNR_ECP5");
const ToolSpec sta_spec{.name = "opensta",
                        .program = "sta",
                        .variable = "ROUNDFOLD_STA",
                        .remedy = "install Debian's opensta",
                        .version_flag = "-version"};

std::string Device::argument() const {
  return library ? std::string(liberty_prefix) + library->path.string() : name;
}

const std::vector<Device>& devices() {
  static const Architecture ice40{
      .nextpnr = &nextpnr_ice40_spec,
      .lut_inputs = 4,
      .cells = ice40_cells(),
      .read_cell_models =
          "read_verilog -defer -nowb -DNO_ICE40_DEFAULT_ASSIGNMENTS +/ice40/cells_sim.v",
      .lut_site = "ICESTORM_LC",
      // Packed at the usual density, 64-bit adders starve the router. Router 2 gets through
      // where router 1 stalls, at some cost in speed.
      .ladder = {{"--placer-heap-beta", "0.3"},
                 {"--placer-heap-beta", "0.3", "--router", "router2"},
                 {"--no-tmdriv", "--router", "router2"}}};

  static const Architecture ecp5{
      .nextpnr = &nextpnr_ecp5_spec,
      .lut_inputs = 4,
      .cells = ecp5_cells(),
      .read_cell_models = "read_verilog -defer -nowb -DNO_INCLUDES +/ecp5/cells_sim.v",
      .lut_site = "TRELLIS_COMB",
      .uncounted_flip_flop = "TRELLIS_FF",
      // The static placer's results route several times sooner here, and run as fast.
      .ladder = {{"--placer", "static"}, {}, {"--no-tmdriv", "--router", "router2"}}};

  static const Architecture xc7{.nextpnr = nullptr, .lut_inputs = 6, .cells = xc7_cells()};

  // A multiplier in a DSP block would be area that no field counts, so each is made of logic. For
  // iCE40, that is Yosys's default.
  static const std::string synth_xc7 =
      "synth_xilinx -family xc7 -flatten -noiopad -noclkbuf -nodsp";

  // Without -nowidelut, Yosys spends LUTs on wide multiplexers that gain no speed here.
  static const std::string synth_ecp5 = "synth_ecp5 -nowidelut -nodsp";

  static const std::vector<Device> all{{"ice40-up5k",
                                        "iCE40UP5K-SG48",
                                        &ice40,
                                        "synth_ice40 -device u",
                                        {"--up5k", "--package", "sg48"}},
                                       {"ice40-hx8k",
                                        "iCE40HX8K-CT256",
                                        &ice40,
                                        "synth_ice40 -device hx",
                                        {"--hx8k", "--package", "ct256"}},
                                       {"ecp5-25k",
                                        "LFE5U-25F-6BG381",
                                        &ecp5,
                                        synth_ecp5,
                                        {"--25k", "--package", "CABGA381", "--speed", "6"}},
                                       {"ecp5-85k",
                                        "LFE5U-85F-6BG381",
                                        &ecp5,
                                        synth_ecp5,
                                        {"--85k", "--package", "CABGA381", "--speed", "6"}},
                                       {"xc7", "Xilinx 7 series", &xc7, synth_xc7}};
  return all;
}

Strings device_names() {
  Strings names;
  for (const Device& device : devices()) names.push_back(device.name);
  names.push_back(std::string(liberty_prefix) + "FILE");
  return names;
}

Strings routed_device_names() {
  Strings names;
  for (const Device& device : devices()) {
    if (device.is_routed()) names.push_back(device.name);
  }
  return names;
}

const Device& device_named(const std::string& name, const fs::path& folder) {
  if (lower(name).starts_with(liberty_prefix)) {
    const std::string file = name.substr(liberty_prefix.size());
    if (file.empty()) throw InputError("name the library's file, as in liberty:cells.lib");
    return library_device(fs::absolute(folder / file).lexically_normal());
  }
  require_known("device", lower(name), device_names());
  return *std::ranges::find(devices(), lower(name), &Device::name);
}

const Device& routed_device_named(const std::string& name) {
  const Device& device = device_named(name);
  if (device.is_routed()) return device;
  throw InputError(fmt::format("{} is only for synth and sweep; use {}", device.name,
                               one_of(routed_device_names())));
}

}  // namespace roundfold
