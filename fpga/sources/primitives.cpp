#include "fpga/sources/primitives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "fpga/devices/devices.hpp"
#include "support/locations.hpp"
#include "support/template.hpp"
#include "support/verilog_outline.hpp"

namespace roundfold {
namespace {

std::string models_of(const Cache& cache, const std::string& family) {
  Strings files{"ice40/cells_sim.v"};
  if (family == "ECP5") {
    files = {"ecp5/common_sim.vh", "ecp5/ccu2c_sim.vh", "ecp5/cells_ff.vh", "ecp5/cells_sim.v",
             "ecp5/cells_bb.v"};
  }
  const Tool& yosys = find_tool(yosys_spec);
  const Json inputs = {{"yosys", yosys.version}, {"files", files}};
  const CacheEntry entry = cache.obtain("primitives", inputs, [&](Job& job) {
    std::string script;
    for (const std::string& file : files) script += "write_file -a models.v +/" + file + "; ";
    job.run(yosys, {"models", {"-q", "-p", script}});
    return Json::object();
  });
  return read_file(entry.folder / "models.v");
}

// Verilator reads no default value on an input, so a pull gives it to one that is left open.
std::string with_pulled_inputs(std::string_view model) {
  static const std::regex pulled_up(R"(input(.*)`ICE40_DEFAULT_ASSIGNMENT_1)");
  static const std::regex pulled_down(R"(input(.*)`ICE40_DEFAULT_ASSIGNMENT_(0|V\(.*\)))");
  std::string text = std::regex_replace(std::string(model), pulled_up, "input tri1$1");
  text = std::regex_replace(text, pulled_down, "input tri0$1");
  return replace_all(text, "`SB_DFF_INIT", "initial Q = 0;");
}

void add_model(Primitives& primitives, const HdlTokens& library, const std::string& family,
               const std::string& name) {
  if (primitives.families.contains(name)) return;
  for (const VerilogUnit& unit : units_in(library)) {
    if (unit.names.front() != name) continue;
    primitives.families[name] = family;
    if (library.span(unit.first, library.next("module", unit.first)).find("blackbox") !=
        std::string_view::npos) {
      primitives.unmodelled.push_back(name);
    }
    primitives.models += with_pulled_inputs(library.span(unit.first, unit.last)) + "\n";
    for (std::size_t i = unit.first; i < unit.last; ++i) {
      if (starts_instance(library, i)) add_model(primitives, library, family, library[i].content());
    }
    return;
  }
}

// Such as {A2, A1, A0}
std::string pins_as_vector(const std::string& stem, int count) {
  Strings pins;
  for (int i = count; i-- > 0;) pins.push_back(stem + std::to_string(i));
  return "{" + join(pins, ", ") + "}";
}

Json values_for_bodies() {
  Strings rows;
  for (int row = 64; row-- > 0;) rows.push_back(fmt::format("320'(INITVAL_{:02X})", row));
  Json values = {{"ports", Strings{"A", "B"}},
                 {"contents", "{" + join(rows, ", ") + "}"},
                 {"P", pins_as_vector("P", 36)}};
  for (const char* stem : {"A", "B", "DIA", "DIB", "DOA", "DOB"})
    values[stem] = pins_as_vector(stem, 18);
  for (const char* stem : {"ADA", "ADB"}) values[stem] = pins_as_vector(stem, 14);
  return values;
}

}  // namespace

void fill_shells(Primitives& primitives) {
  std::string& models = primitives.models;
  for (const std::string cell : {"DP16KD", "MULT18X18D"}) {
    if (std::erase(primitives.unmodelled, cell) == 0) continue;
    const std::size_t start = models.find("module " + cell);
    const std::size_t length = models.find("endmodule", start) - start;
    // Few cores connect all the pins of such a cell.
    const std::string shell = replace_all(models.substr(start, length), "input ", "input tri0 ");
    models.replace(
        start, length,
        shell + fill_template(fmt::format("fpga/sources/{}.svh.in", cell), values_for_bodies()));
    if (cell == "DP16KD") models += read_file(data_folder() / "fpga/flow/rf_ecp5_ram.sv");
  }
}

Primitives primitives_of(const Cache& cache, const HdlDesign& hdl) {
  Primitives primitives;
  const VerilogOutline outline(hdl);
  for (const std::string& name : outline.missing()) {
    const bool has_small_letter =
        std::ranges::any_of(name, [](unsigned char c) { return std::islower(c) != 0; });
    if (has_small_letter || name == hdl.top) continue;
    const std::string family = name.starts_with("SB_") ? "iCE40" : "ECP5";
    const std::string library = models_of(cache, family);
    add_model(primitives, HdlTokens::of_verilog(library), family, name);
  }
  return primitives;
}

}  // namespace roundfold
