#include "fpga/flow/front_end.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "fpga/flow/harness.hpp"
#include "fpga/flow/synthesis.hpp"

namespace roundfold {
namespace {

constexpr const char* shells_file = "roundfold-primitives.v";

std::string file_names(const HdlDesign& hdl) {
  Strings names;
  for (const auto& file : hdl.files) names.push_back(file.filename());
  return join(names, " ");
}

// Assertions and $display are cells to Yosys, but are no part of the hardware.
std::string ending_of_reader() {
  return fmt::format("rename -top {}\ndelete t:$check t:$print\n", core_module);
}

// Primitives are unknown until the device's own script has read them, and checked the hierarchy.
std::string yosys_reader(const SynthesisSources& sources) {
  const HdlDesign& hdl = sources.hdl;
  std::string parameters;
  for (const auto& [name, value] : hdl.parameter_texts()) {
    parameters += fmt::format(" -chparam {} {}", name, value);
  }
  return fmt::format("read_verilog -sv -defer {}\nhierarchy {}-top {}{}\n{}", file_names(hdl),
                     sources.primitives.families.empty() ? "-check " : "", hdl.top, parameters,
                     ending_of_reader());
}

// YoWASP has no threads. A primitive keeps its parameters only if slang reads its source.
std::string slang_reader(const SynthesisSources& sources) {
  const HdlDesign& hdl = sources.hdl;
  std::string more;
  for (const auto& [name, value] : hdl.parameter_texts()) {
    more += fmt::format(" -G {}={}", name, value);
  }
  for (const auto& cell : sources.primitives.families) more += " --blackboxed-module " + cell.first;
  if (!sources.primitives.families.empty()) more += fmt::format(" {}", shells_file);
  return fmt::format(
      "read_slang -j 1 --single-unit --compat vcs --timescale 1ns/1ps --ignore-timing "
      "--ignore-assertions --unroll-limit 1000000 -Wno-index-oob -Wno-range-oob "
      "-Wno-range-width-oob -D YOSYS --top {0} {1}{2}\nhierarchy -top {0}\n{3}",
      hdl.top, file_names(hdl), more, ending_of_reader());
}

// Yosys's parser makes a new wire of a name that it cannot find, such as an imported one or a path
// into another module, and goes on to a wrong netlist.
bool may_be_misread(const HdlDesign& hdl, std::string_view log) {
  return std::ranges::any_of(split(log, '\n'), [&](std::string_view line) {
    const std::size_t name = line.find("Identifier `");
    const std::size_t end = line.find("' is implicitly declared");
    if (name == line.npos || end == line.npos) return false;
    const std::string file(line.substr(0, line.find(':')));
    return line.substr(name, end - name).find_first_of(".:") != line.npos ||
           !file.ends_with(".v") ||
           (hdl.texts.contains(file) && hdl.texts.at(file).find("import ") != std::string::npos);
  });
}

// From cells as `dump` prints them.
Strings latches_in(std::string_view dump) {
  Strings latches;
  std::string place;
  for (const auto line : split(dump, '\n')) {
    const auto words = split(trim(line), ' ');
    if (words.size() < 3) continue;
    if (words[1] == "\\src") {
      const std::string_view source = words[2].substr(1);
      place = source.substr(0, source.find('.', source.find(':')));
    } else if (words[1] == "\\Q") {
      const std::string_view name = words[words[2] == "{" ? 3 : 2];
      latches.push_back(fmt::format("{}: {} is a latch", place, name.substr(1)));
    }
  }
  return latches;
}

void refuse_latches(const HdlDesign& hdl, const Strings& latches, const Device& device) {
  constexpr std::size_t most_lines = 10;
  Strings lines;
  for (const std::string& latch : latches) {
    const std::string line = hdl.with_origins(latch);
    if (lines.size() < most_lines && !contains(lines, line)) lines.push_back(line);
  }
  if (lines.empty()) return;
  throw Unmeasurable(fmt::format(
      "{}\n  a latch cannot be measured on {}; give the signal a value in every branch, or a clock",
      join(lines, "\n  "), device.name));
}

}  // namespace

CoreScript::CoreScript(const TimedSteps& steps, const HdlSnapshot& hdl, const Device& device,
                       std::string commands)
    : steps_(steps),
      device_(device),
      sources_(for_synthesis(steps.cache(), hdl)),
      commands_(std::move(commands)) {}

std::string CoreScript::key() const {
  std::string script = yosys_reader(sources_) + commands_;
  if (sources_.hdl.is_ours()) return script;
  return script + slang_reader(sources_) + HdlSnapshot(sources_.hdl).sha256();
}

void CoreScript::run(Job& job) const {
  const HdlDesign& hdl = sources_.hdl;
  refuse_latches(hdl, sources_.vhdl_latches, device_);
  HdlSnapshot(hdl).write_to(job.folder());
  hdl.naming_origins([&] {
    const std::string reader = hdl.is_ours() ? yosys_reader(sources_) : choose_reader(job);
    try {
      run_yosys(steps_, job, "core", reader + commands_);
    } catch (const JobFailure& failure) {
      if (failure.signal == 0) name_latches(job, reader);
      throw;
    }
  });
}

// Yosys's own parser comes first, so that figures compare with those of our cores.
std::string CoreScript::choose_reader(Job& job) const {
  const std::string list_cells = "tee -q -o read.txt stat\n";
  std::string reader = yosys_reader(sources_);
  std::string refusal;
  try {
    run_yosys(steps_, job, "read", reader + list_cells + "proc\n");
    if (may_be_misread(sources_.hdl, job.read("read.log"))) refusal = "a name is not declared";
  } catch (const JobFailure& failure) {
    if (failure.signal != 0) throw;
    refusal = failure.what();
  }
  if (!refusal.empty()) {
    reader = slang_reader(sources_);
    // Without a width, a parameter such as CEMUX stays the string that nextpnr looks for.
    job.write(shells_file,
              replace_all(sources_.primitives.models, "parameter [127:0]", "parameter"));
    try {
      run_yosys(steps_, job, "slang", reader + list_cells);
    } catch (const JobFailure& failure) {
      throw JobFailure(fmt::format("{}\n  that was with slang; with Yosys's own parser, {}",
                                   failure.what(), refusal),
                       failure.signal);
    }
  }
  require_own_primitives(job);
  return reader;
}

void CoreScript::require_own_primitives(const Job& job) const {
  const std::string cells = job.read("read.txt");
  for (const auto& [name, family] : sources_.primitives.families) {
    if (device_.synthesis_command.starts_with("synth_" + lower(family))) continue;
    if (cells.find(" " + name + "\n") == std::string::npos) continue;
    throw Unmeasurable(fmt::format(
        "the core uses {}, a primitive of {}, which {} does not have; choose an {} device, or "
        "describe what it does in plain RTL",
        name, family, device_.name, family));
  }
}

// Where Yosys refuses latches, it has already lost their names.
void CoreScript::name_latches(Job& job, const std::string& reader) const {
  if (!fs::exists(job.folder() / "core.log")) return;
  if (job.read("core.log").find(" is a latch of type ") == std::string::npos) return;
  run_yosys(
      steps_, job, "latches",
      reader +
          "proc\nflatten\nopt_expr\nopt_dff\nopt_clean\ntee -q -o latches.txt dump t:$*latch*\n");
  refuse_latches(sources_.hdl, latches_in(job.read("latches.txt")), device_);
}

}  // namespace roundfold
