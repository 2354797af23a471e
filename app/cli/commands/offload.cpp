// roundfold offload
#include <fmt/format.h>

#include "app/cli/shared_flags.hpp"
#include "app/integrate/offload/output.hpp"
#include "app/integrate/offload/software.hpp"
#include "app/measure/engine_names.hpp"
#include "app/report/figure.hpp"
#include "verif/platform/backends.hpp"

namespace roundfold {
namespace {

struct OffloadFlags {
  std::string design;
  std::string engine;
  offload::SystemFlags system;
  TextFlag max_bytes;
  TextFlag on;
  TextFlag out;
  bool force = false;
  bool json = false;
};

struct SizeLimits {
  std::uint64_t usual;
  std::uint64_t most;
};

constexpr SizeLimits cpu_bytes{default_message_bytes, mebibyte};
constexpr SizeLimits mcu_bytes{1024, 16384};

EngineChoice chosen_engine(const OffloadFlags& flags) {
  Strings names = cpu_engine_names();
  append(names, mcu_engine_names());
  return at_place("--against", [&] {
    require_known("software engine", lower(flags.engine), names);
    return parse_engine(flags.engine);
  });
}

offload::Findings question_of(const OffloadFlags& flags) {
  const Design design = parse_design(flags.design);
  const EngineChoice engine = chosen_engine(flags);
  const std::string backend = flags.on ? lower(flags.on.text) : "model";
  at_place("--on", [&] { require_known("engine", backend, {"model", "rtl"}); });
  const offload::Assumptions assumed = offload::assumptions_of(flags.system, engine);
  return {design, offload::rival_of(design, engine, assumed.clock_mhz), backend, assumed};
}

std::uint64_t most_bytes_of(const OffloadFlags& flags, const SoftwarePoint& rival) {
  // With fewer, a pipeline or a set of lanes might not have filled.
  constexpr std::uint64_t fewest_blocks = 8;
  const SizeLimits limits = rival.engine.target != nullptr ? mcu_bytes : cpu_bytes;
  return flags.max_bytes.number(fewest_blocks * rival.block_bits / 8, limits.most)
      .value_or(limits.usual);
}

void find_answer(offload::Findings& findings, std::uint64_t most_bytes) {
  const Design& design = findings.design;
  const auto software = offload::load_software(findings.rival);
  findings.software_method = software->method();
  findings.software_provenance = software->provenance();

  Random random;
  const Workload key_alone = random_workload(design, 0, random);
  findings.key_bytes = key_alone.key.size();
  if (design.traits().key_is_table) findings.host_key_ns = software->total_ns(key_alone);

  auto registers = findings.backend == "rtl" ? rtl_registers(design) : model_registers(design);
  with_systemc([&] {
    Platform platform(std::move(registers), findings.assumed.timing());
    const auto measure = [&](std::uint64_t bytes) {
      const Workload work = random_workload(design, bytes, random);
      const PlatformCost cost = run_workload(platform, design, work);
      return offload::Point{.bytes = bytes,
                            .accelerator_ns = findings.host_key_ns.value_or(0) + cost.ns,
                            .software_ns = software->total_ns(work),
                            .core_clocks = cost.core_clocks,
                            .accesses = cost.accesses};
    };
    findings.comparison = offload::compare(design.block_bytes(), most_bytes, measure);
  });
}

ExitCode offload_command(const OffloadFlags& flags) {
  offload::Findings findings = question_of(flags);
  const std::uint64_t most_bytes = most_bytes_of(flags, findings.rival);
  const fs::path folder = flags.out.text;
  if (flags.out) {
    // Better to learn of these now than after the work.
    find_tool(gnuplot_spec);
    write_folder(folder, {}, flags.force);
  } else if (flags.force) {
    throw InputError("--force is for --out");
  }

  find_answer(findings, most_bytes);
  const std::string json = to_text(offload::json_of(findings));
  const std::string text = offload::text_of(findings);
  fmt::print("{}", flags.json ? json : text);
  std::fflush(stdout);
  if (!flags.out) return ExitCode::done;

  // The figure comes last, so that a gnuplot that breaks loses no measurement.
  write_folder(folder, {{"offload.json", json}, {"offload.txt", text}}, flags.force);
  write_file(folder / "offload.svg", offload::figure_of(findings));
  fmt::print(stderr, "\nTable, figure and JSON: {}.txt, .svg and .json\n",
             (folder / "offload").string());
  return ExitCode::done;
}

}  // namespace

void declare_offload(CommandLine& commands) {
  auto [command, flags] = commands.add(
      "offload", "Find the message size from which an accelerator pays", offload_command);
  offload::SystemFlags& system = flags.system;
  command.required_text("DESIGN", flags.design, "", "Such as serpent:width=32");
  command.required_text("--against", flags.engine, "ENGINE",
                        "The software: cpu, cpu:TIER, avr:VARIANT or mcs51:VARIANT");
  command.text("--bus-bits", system.bus_bits, "N",
               "Width of the bus: 8, 16 or 32 (32; 8 for an 8-bit processor)");
  command.text("--bus-mhz", system.bus_mhz, "F",
               "Clock of the bus (100; an 8-bit processor's own)");
  command.text("--access-clocks", system.access_clocks, "N",
               "Bus clocks an access, with the driver's instructions (10; 120 for the 8052)");
  command.text("--core-mhz", system.core_mhz, "F",
               "Clock of the accelerator (50; an 8-bit processor's own)");
  command.text("--clock-mhz", system.clock_mhz, "F",
               "Clock of an 8-bit processor (16 for the AVR, 12 for the 8052)");
  command.text("--max-bytes", flags.max_bytes, "N",
               "Longest message to run (16384; 1024 for an 8-bit processor)");
  command.text("--on", flags.on, "ENGINE",
               "What simulates the accelerator: model (the default) or rtl");
  command.text("--out", flags.out, "DIR",
               "A new or empty folder for the figure, the table and the JSON");
  add_force(command, flags.force);
}

}  // namespace roundfold
