#include "fpga/flow/synthesis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "fpga/flow/front_end.hpp"
#include "fpga/flow/harness.hpp"
#include "support/digest.hpp"
#include "support/locations.hpp"

namespace roundfold {
namespace {

std::string core_commands(const Device& device) {
  return fmt::format(R"({synthesize} -top {core}
{flatten}
tee -q -o cells.json stat -json
write_json core.json
select {core}
write_rtlil -selected core.il
blackbox {core}
select -clear
write_json ports.json
)",
                     fmt::arg("core", core_module),
                     fmt::arg("synthesize", device.synthesis_command),
                     fmt::arg("flatten", flatten_core_script));
}

// The harness is synthesized round an empty core, and the finished core is then dropped in, so the
// netlist that is routed is cell for cell the one that was counted.
std::string harness_script(const Device& device) {
  return fmt::format(R"(read_rtlil -lib core.il
read_verilog -sv rf_harness.sv top.sv
{synthesize} -top {top}
delete ={core}
read_rtlil core.il
hierarchy -check -top {top}
{flatten}
write_json top.json
)",
                     fmt::arg("top", harness_top_module), fmt::arg("core", core_module),
                     fmt::arg("synthesize", device.synthesis_command),
                     fmt::arg("flatten", flatten_core_script));
}

std::vector<NetlistPort> ports_in(const Json& netlist) {
  std::vector<NetlistPort> ports;
  for (const auto& [name, port] : netlist.at("modules").at(core_module).at("ports").items()) {
    ports.push_back({name, port.at("direction") == "input", port.at("bits").size()});
  }
  return ports;
}

Json count_cells(const Json& statistics, const Device& device) {
  const std::vector<CellGroup>& groups = device.architecture->cells;
  CellCounts total;
  Strings unknown;
  for (const auto& cells : statistics.at("design").at("num_cells_by_type").items()) {
    const auto group = std::ranges::find_if(
        groups, [&](const CellGroup& any) { return contains(any.types, cells.key()); });
    if (group == groups.end()) {
      unknown.push_back(cells.key());
      continue;
    }
    const int count = cells.value();
    total.luts += count * group->each.luts;
    total.ffs += count * group->each.ffs;
    total.brams += count * group->each.brams;
  }
  require_no_unknown_cells(unknown, device);
  return {{"luts", total.luts}, {"ffs", total.ffs}, {"brams", total.brams}};
}

// ECP5's packer sets SD on a flip-flop that it has paired with the LUT which feeds it.
int lone_flip_flops(const Job& job, const Architecture& architecture) {
  // Unordered, because adding to an ordered object takes time in proportion to its size.
  const auto packed = nlohmann::json::parse(job.read("packed.json"));
  fs::remove(job.folder() / "packed.json");
  int count = 0;
  for (const auto& cell : packed.at("modules").front().at("cells")) {
    if (cell.at("type") != architecture.uncounted_flip_flop) continue;
    if (trim(cell.at("parameters").value("SD", "0")) != "1") ++count;
  }
  return count;
}

struct PackedCounts {
  int logic_cells;
  Json utilization;
};

PackedCounts pack_netlist(const TimedSteps& steps, Job& job, const Device& device,
                          const std::string& name) {
  const Architecture& architecture = *device.architecture;
  const std::string report = name + "-report.json";
  Strings arguments = device.nextpnr_flags;
  append(arguments, {"--pack-only", "--json", name + ".json", "--report", report});
  if (!architecture.uncounted_flip_flop.empty()) {
    append(arguments, {"--write", "packed.json"});
  }
  steps.run(job, find_tool(*architecture.nextpnr), {name, arguments});

  const Json utilization = read_report(job, report).at("utilization");
  int logic_cells = utilization.at(architecture.lut_site).at("used");
  if (!architecture.uncounted_flip_flop.empty()) logic_cells += lone_flip_flops(job, architecture);
  return {logic_cells, utilization};
}

std::string shortage_in(const Json& utilization) {
  Strings shortages;
  for (const auto& [site, count] : utilization.items()) {
    const int used = count.at("used");
    const int available = count.at("available");
    if (used > available) shortages.push_back(fmt::format("{} {} of {}", used, site, available));
  }
  return join(shortages, ", ");
}

}  // namespace

fs::path harness_source() { return data_folder() / "fpga/flow/rf_harness.sv"; }

void require_no_unknown_cells(const Strings& types, const Device& device) {
  if (types.empty()) return;
  throw Unmeasurable(fmt::format(
      "the area on {} cannot be counted, because the netlist has cells of unknown size: {}; "
      "describe what they do in plain RTL",
      device.name, join(types, ", ")));
}

// YoWASP's Yosys prints nothing more once it has run ABC, so it has to write a log itself.
void run_yosys(const TimedSteps& steps, Job& job, const std::string& name,
               const std::string& script) {
  job.write(name + ".ys", script);
  steps.run(job, find_tool(yosys_spec), {name, {"-q", "-l", name + ".log", "-s", name + ".ys"}});
}

std::optional<Netlist> synthesize(const TimedSteps& steps, const HdlSnapshot& hdl,
                                  const Device& device) {
  const std::string harness = read_file(harness_source());
  const CoreScript script(steps, hdl, device, core_commands(device));
  // The sample makes the key follow any change in how harnesses are wired.
  const std::string sample_top = harness_top({{"a", true, 1}, {"b", true, 8}, {"c", false, 8}});
  const Json inputs = {{"design", hdl.sha256()},
                       {"yosys", find_tool(yosys_spec).version},
                       {"script", script.key()},
                       {"harness", sha256(harness + sample_top)},
                       {"harness_script", harness_script(device)}};

  const auto entry = steps.obtain("netlist", inputs, [&](Job& job) {
    script.run(job);
    Json counts = count_cells(read_report(job, "cells.json"), device);
    if (device.is_routed()) {
      job.write("rf_harness.sv", harness);
      job.write("top.sv", harness_top(ports_in(read_report(job, "ports.json"))));
      run_yosys(steps, job, "harness", harness_script(device));
    }
    fs::remove(job.folder() / "core.il");
    return counts;
  });
  if (!entry) return std::nullopt;
  const Json& counts = entry->result;
  return Netlist{*entry, counts.at("luts"), counts.at("ffs"), counts.at("brams")};
}

std::optional<Packing> pack(const TimedSteps& steps, const Netlist& netlist, const Device& device) {
  const Json inputs = {{"netlist", netlist.entry.key},
                       {"nextpnr", find_tool(*device.architecture->nextpnr).version},
                       {"flags", device.nextpnr_flags}};
  const auto entry = steps.obtain("packed", inputs, [&](Job& job) -> Json {
    job.link(netlist.entry.folder / "core.json");
    job.link(netlist.with_harness());
    const PackedCounts core = pack_netlist(steps, job, device, "core");
    const PackedCounts top = pack_netlist(steps, job, device, "top");
    return {{"logic_cells", core.logic_cells},
            {"harness_cells", top.logic_cells - core.logic_cells},
            {"shortage", shortage_in(top.utilization)}};
  });
  if (!entry) return std::nullopt;
  const Json& result = entry->result;
  return Packing{result.at("logic_cells"), result.at("harness_cells"), result.at("shortage")};
}

}  // namespace roundfold
