// roundfold offload
#include <fmt/format.h>

#include "app/integrate/offload/output.hpp"
#include "app/integrate/offload/software.hpp"
#include "app/measure/engine_names.hpp"
#include "app/report/figure.hpp"
#include "verif/platform/backends.hpp"

namespace roundfold {
namespace {

struct SizeLimits {
  std::uint64_t usual;
  std::uint64_t most;
};

constexpr SizeLimits cpu_bytes{default_message_bytes, mebibyte};
constexpr SizeLimits mcu_bytes{1024, 16384};

EngineChoice chosen_engine(const Arguments& arguments) {
  Strings names = cpu_engine_names();
  append(names, mcu_engine_names());
  return at_place("--against", [&] {
    require_known("software engine", lower(arguments.engine), names);
    return parse_engine(arguments.engine);
  });
}

offload::Findings question_of(const Arguments& arguments) {
  const Design design = parse_design(arguments.subject);
  const EngineChoice engine = chosen_engine(arguments);
  const std::string backend = arguments.has("--on") ? lower(arguments.text("--on")) : "model";
  at_place("--on", [&] { require_known("engine", backend, {"model", "rtl"}); });
  const offload::Assumptions assumed = offload::assumptions_of(arguments, engine);
  return {design, offload::rival_of(design, engine, assumed.clock_mhz), backend, assumed};
}

std::uint64_t most_bytes_of(const Arguments& arguments, const SoftwarePoint& rival) {
  // With fewer, a pipeline or a set of lanes might not have filled.
  constexpr std::uint64_t fewest_blocks = 8;
  const SizeLimits limits = rival.engine.target != nullptr ? mcu_bytes : cpu_bytes;
  return arguments.number("--max-bytes", fewest_blocks * rival.block_bits / 8, limits.most)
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

}  // namespace

ExitCode offload_command(const Arguments& arguments) {
  offload::Findings findings = question_of(arguments);
  const std::uint64_t most_bytes = most_bytes_of(arguments, findings.rival);
  const fs::path folder = arguments.text("--out");
  if (arguments.has("--out")) {
    // Better to learn of these now than after the work.
    find_tool(gnuplot_spec);
    write_folder(folder, {}, arguments.force);
  } else if (arguments.force) {
    throw InputError("--force is for --out");
  }

  find_answer(findings, most_bytes);
  const std::string json = to_text(offload::json_of(findings));
  const std::string text = offload::text_of(findings);
  fmt::print("{}", arguments.json ? json : text);
  std::fflush(stdout);
  if (!arguments.has("--out")) return ExitCode::done;

  // The figure comes last, so that a gnuplot that breaks loses no measurement.
  write_folder(folder, {{"offload.json", json}, {"offload.txt", text}}, arguments.force);
  write_file(folder / "offload.svg", offload::figure_of(findings));
  fmt::print(stderr, "\nTable, figure and JSON: {}.txt, .svg and .json\n",
             (folder / "offload").string());
  return ExitCode::done;
}

}  // namespace roundfold
