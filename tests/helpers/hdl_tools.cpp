#include "tests/helpers/hdl_tools.hpp"

#include <fmt/format.h>

#include "fpga/devices/devices.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

// On copies with bare names, because Verilator cuts a path at its first space.
Outcome run_on_sources(Strings command, const HdlDesign& hdl) {
  const Sandbox sandbox;
  const Strings names = HdlSnapshot(hdl).write_to(sandbox.path());
  command.insert(command.begin(), {"env", "--chdir", sandbox.path()});
  append(command, names);
  return run_program(command);
}

// These take longest to compile or to run.
bool is_slow(const std::string& name) {
  const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
  if (has("hpc")) return !has("keys=host") && name != "hpc:block=any,direction=both";
  return has("unroll=all") || has("-1024") || (has("-512") && has("width="));
}

fs::path benches_folder() { return data_folder() / "tests/rtl/benches"; }

}  // namespace

Strings catalogue(bool slow) {
  Strings names;
  for (const auto& name : catalogue_of_designs()) {
    if (is_slow(name) == slow) names.push_back(name);
  }
  return names;
}

Strings sizes_of(const std::string& family) {
  return algorithms_where([&](const Algorithm& algorithm) { return algorithm.family == family; });
}

std::vector<Design> legal_designs(const std::string& algorithm) {
  const Hardware& cores = algorithm_named(algorithm).required_hardware();
  std::vector<Settings> choices(1);
  for (const auto& name : cores.parameter_names) {
    for (Settings settings : std::exchange(choices, {})) {
      for (const auto& value : cores.parameter(name, make_design(algorithm, settings)).legal) {
        settings[name] = value;
        choices.push_back(settings);
      }
    }
  }
  std::vector<Design> designs;
  designs.reserve(choices.size());
  for (const Settings& settings : choices) designs.push_back(make_design(algorithm, settings));
  return designs;
}

HdlDesign rtl_with(const std::string& design, const Parameters& parameters) {
  HdlDesign hdl = read_rtl(parse_design(design)).design();
  hdl.parameters = parameters;
  return hdl;
}

std::unique_ptr<Core> rtl_of(const Design& design, const fs::path& rtl_folder) {
  const Cache cache(cache_folder());
  return load_rtl(design, verilate(cache, read_rtl(design, rtl_folder), Tracing::off));
}

Outcome lint(const HdlDesign& hdl) {
  Strings command{
      find_tool(verilator_spec).path, "--lint-only", "-Wall", "--timing", "--top-module", hdl.top};
  for (const auto& [name, value] : hdl.parameters)
    command.push_back(fmt::format("-G{}={}", name, value));
  return run_on_sources(command, hdl);
}

Outcome compile_with_icarus(const HdlDesign& hdl, const std::string& output) {
  Strings command{"iverilog", "-g2012", "-I", benches_folder(), "-o", output, "-s", hdl.top};
  for (const auto& [name, value] : hdl.parameters) {
    command.push_back(fmt::format("-P{}.{}={}", hdl.top, name, value));
  }
  return run_on_sources(command, hdl);
}

Outcome elaborate_with_yosys(const HdlDesign& hdl, const Sandbox& sandbox) {
  std::string script =
      "read_verilog -sv -defer " + join(HdlSnapshot(hdl).write_to(sandbox.path()), " ");
  script += "; hierarchy -check -top " + hdl.top;
  for (const auto& [name, value] : hdl.parameters)
    script += fmt::format(" -chparam {} {}", name, value);
  script +=
      fmt::format("; rename -top {}; prep -flatten; write_verilog -noattr netlist.v", hdl.top);
  Job job(sandbox.path());
  const Completion completion = job.try_run(find_tool(yosys_spec), {"check", {"-q", "-p", script}});
  return {completion.status, "", job.read("check.out")};
}

std::string run_under_icarus(HdlDesign hdl, const std::string& bench) {
  const Sandbox sandbox;
  hdl.top = bench;
  hdl.files.push_back(benches_folder() / (bench + ".sv"));
  const Outcome compiled = compile_with_icarus(hdl, sandbox.path("bench"));
  return compiled.code == 0 ? run_program({"vvp", sandbox.path("bench")}).out : compiled.err;
}

}  // namespace roundfold
