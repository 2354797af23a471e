#include "fpga/flow/standard_cells.hpp"

#include <fmt/format.h>

#include "fpga/flow/front_end.hpp"
#include "fpga/flow/harness.hpp"

namespace roundfold {
namespace {

constexpr const char* sample_gates = R"(
module nand_gate(input a, b, output y); assign y = ~(a & b); endmodule
module inverter(input a, output y); assign y = ~a; endmodule
module flip_flop(input clock, d, output reg q); always @(posedge clock) q <= d; endmodule
)";

// ABC's area-only mapper picks the smallest cell for each.
constexpr const char* sample_script = R"(read_verilog samples.v
proc
techmap
dfflibmap -liberty cells.lib
abc -liberty cells.lib -script +strash;amap
opt_clean
tee -q -o samples.json stat -json -liberty cells.lib
)";

std::string mapping_commands(const Device& device) {
  return fmt::format(R"({synthesize} -top {core}
dfflibmap -liberty cells.lib
abc -liberty cells.lib -constr abc.constr
{flatten}
splitnets
opt_clean -purge
tee -q -o cells.json stat -json -liberty cells.lib
tee -q -o cells.txt stat -liberty cells.lib
write_verilog -noattr -noexpr -simple-lhs gates.v
)",
                     fmt::arg("synthesize", device.synthesis_command),
                     fmt::arg("flatten", flatten_core_script), fmt::arg("core", core_module));
}

// The period is found by bisection on the worst slack of all path groups. No one slack tells it,
// since a path to a falling edge has half a period, and one through a latch may have more than one.
std::string timing_script(const LibraryUnits& units) {
  return fmt::format(R"(read_liberty cells.lib
read_verilog gates.v
link_design {core}
set_cmd_units -time ns
create_clock -name clock -period 1 [get_ports clk_i]
foreach port [all_inputs] {{
  if {{[get_full_name $port] eq "clk_i"}} continue
  set_input_delay 0 -clock clock $port
  set_driving_cell -lib_cell {{{driver}}} $port
}}
set_output_delay 0 -clock clock [all_outputs]
check_setup -verbose -no_clock -loops

proc is_met {{period}} {{
  create_clock -name clock -period $period [get_ports clk_i]
  return [expr {{[worst_slack] >= 0}}]
}}
set short 0.0
set long 1.0
while {{![is_met $long]}} {{
  if {{$long > 1e9}} {{error "no period meets every check"}}
  set short $long
  set long [expr {{2 * $long}}]
}}
while {{$long - $short > 1e-4}} {{
  set middle [expr {{($short + $long) / 2}}]
  if {{[is_met $middle]}} {{set long $middle}} else {{set short $middle}}
}}
is_met $long
report_checks -digits 3
puts [format {{{{"delay_ns": %.3f, "ffs": %d}}}} $long [llength [all_registers -cells]]]
)",
                     fmt::arg("core", core_module), fmt::arg("driver", units.inverter_cell));
}

// The cell that a sample became, if it became just one of the library's.
std::string only_cell(const Json& sample, const std::string& kind) {
  const Json& cells = sample.at("num_cells_by_type");
  if (sample.at("num_cells") != 1 || cells.begin().key().starts_with('$')) {
    throw InputError("it has no " + kind);
  }
  return cells.begin().key();
}

Json measure_samples(const TimedSteps& steps, Job& job, const CellLibrary& library) {
  job.write("cells.lib", library.text);
  job.write("samples.v", sample_gates);
  try {
    run_yosys(steps, job, "samples", sample_script);
  } catch (const JobFailure& failure) {
    throw InputError(fmt::format("Yosys cannot map to it: {}", failure.what()));
  }
  fs::remove(job.folder() / "cells.lib");

  const Json samples = read_report(job, "samples.json").at("modules");
  const Json& nand = samples.at("\\nand_gate");
  Json units = {{"nand_cell", only_cell(nand, "two-input NAND")},
                {"nand_area", nand.value("area", 0.0)},
                {"inverter_cell", only_cell(samples.at("\\inverter"), "inverter")}};
  if (units.at("nand_area") <= 0) throw InputError("its two-input NAND has no area");
  return units;
}

// Such as a black box, or a cell of Yosys's own for which the library has none.
Strings cells_without_area(const std::string& statistics) {
  constexpr std::string_view start = "Area for cell type ";
  Strings types;
  for (const auto line : split(statistics, '\n')) {
    if (!trim(line).starts_with(start)) continue;
    const std::string type(split(trim(line).substr(start.size()), ' ').front());
    types.push_back(replace_all(type, "\\", ""));
  }
  return types;
}

// OpenSTA goes on after an error, and leaves out the paths that it cannot time.
Json timing_in(const std::string& report) {
  const auto lines = split(trim(report), '\n');
  for (const auto line : lines) {
    if (line.starts_with("Error")) throw JobFailure(fmt::format("OpenSTA failed: {}", line));
    if (!line.starts_with("Warning: There")) continue;
    const bool is_loop = line.find("loop") != std::string_view::npos;
    throw Unmeasurable(fmt::format("the delay cannot be timed, because the design has {}",
                                   is_loop ? "a combinational loop"
                                           : "registers or latches whose clock is not clk_i; "
                                             "use an enable in place of a second clock"));
  }
  Json timing = Json::parse(lines.back());
  if (timing.at("delay_ns") > 0) return timing;
  throw JobFailure("OpenSTA timed no path; the library may have no delays");
}

}  // namespace

LibraryUnits units_of(const Cache& cache, const CellLibrary& library) {
  const TimedSteps steps(cache, std::chrono::hours(1));
  const Json inputs = {{"library", library.sha256},
                       {"yosys", find_tool(yosys_spec).version},
                       {"script", std::string(sample_gates) + sample_script}};
  return at_place(library.path, [&]() -> LibraryUnits {
    const auto entry = steps.obtain("netlist", inputs,
                                    [&](Job& job) { return measure_samples(steps, job, library); });
    if (!entry) throw InputError("Yosys did not finish reading it");
    const Json& units = entry->result;
    return {units.at("nand_cell"), units.at("nand_area"), units.at("inverter_cell")};
  });
}

std::optional<CellFigures> map_to_cells(const TimedSteps& steps, const HdlSnapshot& hdl,
                                        const Device& device, const LibraryUnits& units) {
  const Tool& sta = find_tool(sta_spec);
  const CoreScript mapping(steps, hdl, device, mapping_commands(device));
  const std::string timing = timing_script(units);
  const Json inputs = {{"design", hdl.sha256()},
                       {"library", device.library->sha256},
                       {"tools", {find_tool(yosys_spec).version, sta.version}},
                       {"scripts", {mapping.key(), timing}}};

  const auto entry = steps.obtain("netlist", inputs, [&](Job& job) -> Json {
    job.write("cells.lib", device.library->text);
    // Without a driver, ABC would leave a flip-flop to drive thousands of gates unbuffered.
    job.write("abc.constr", fmt::format("set_driving_cell {}\n", units.inverter_cell));
    mapping.run(job);
    require_no_unknown_cells(cells_without_area(job.read("cells.txt")), device);

    job.write("timing.tcl", timing);
    steps.run(job, sta, {"timing", {"-no_init", "-no_splash", "-exit", "timing.tcl"}});
    Json figures = timing_in(job.read("timing.out"));
    figures["area"] = read_report(job, "cells.json").at("design").at("area");
    return figures;
  });
  if (!entry) return std::nullopt;
  const Json& result = entry->result;
  const double area = result.at("area");
  return CellFigures{area / units.nand_area, area, result.at("delay_ns"), result.at("ffs")};
}

}  // namespace roundfold
