// roundfold sim
#include <fmt/format.h>

#include <fstream>

#include "app/cli/commands/subject.hpp"
#include "app/measure/hardware_point.hpp"
#include "app/measure/optional_json.hpp"
#include "app/measure/row.hpp"
#include "app/report/coverage_report.hpp"
#include "fpga/flow/gate_level.hpp"
#include "support/locations.hpp"
#include "verif/bench/simulation.hpp"

namespace roundfold {
namespace {

// Gates are some ten times slower than RTL, and Icarus some hundreds.
constexpr std::uint64_t default_netlist_cases = 200;
constexpr std::uint64_t default_four_state_cases = 20;

SimulationOptions options_of(const Arguments& arguments) {
  SimulationOptions options{.seed = arguments.seed,
                            .rtl_folder = arguments.rtl_folder,
                            .wave_file = arguments.wave_file,
                            .coverage = arguments.coverage,
                            .four_state = arguments.four_state};
  if (!arguments.device.empty()) {
    if (options.coverage || options.four_state) {
      throw InputError("--coverage and --four-state are for RTL, and do not go with --netlist");
    }
    options.netlist =
        at_place("--netlist", [&] { return routed_device_named(arguments.device).name; });
    options.cases = default_netlist_cases;
  }
  if (options.four_state) options.cases = default_four_state_cases;
  if (arguments.cases != 0) options.cases = arguments.cases;
  return options;
}

HdlSnapshot netlist_of(const Cache& cache, const HdlSnapshot& rtl, const Arguments& arguments) {
  const Device& device = device_named(arguments.device);
  const std::uint64_t seconds = arguments.timeout_seconds;
  const TimedSteps steps(cache,
                         std::chrono::seconds(seconds != 0 ? seconds : default_timeout_seconds));
  const auto netlist = synthesize(steps, rtl, device);
  const auto gates = netlist ? gate_level(steps, *netlist, device) : std::nullopt;
  if (gates) return HdlSnapshot(*gates);
  throw ToolError(
      fmt::format("Yosys did not finish in {} s; raise --timeout", steps.limit().count()));
}

// Verilator would carry on in silence without it.
void require_writable(const std::string& wave_file) {
  if (std::ofstream(wave_file, std::ios::app)) return;
  throw InputError(fmt::format("--wave: cannot write {}: {}", wave_file, system_error_text()));
}

double cycles_per_second(const SimulationResult& result) {
  return static_cast<double>(result.counts.cycles) / result.seconds;
}

Json to_json(const Design& design, const SimulationOptions& options,
             const SimulationResult& result) {
  const TrafficCounts& counts = result.counts;
  const auto& timing = result.timing;
  Json fields = {
      {"ok", result.ok()},
      {"design", design.name},
      {"netlist", unless_empty(options.netlist)},
      {"four_state", options.four_state},
      {"seed", options.seed},
      {"cases", counts.cases},
      {"cycles", counts.cycles},
      {"cycles_per_block", timing ? json_number(timing->cycles_per_block) : Json()},
      {"latency_cycles", timing ? Json(timing->latency_cycles) : Json()},
      {"key_setup_cycles", timing ? Json(timing->key_setup_cycles) : Json()},
      {"cycles_per_second", timing ? json_number(rounded(cycles_per_second(result), 0)) : Json()},
      {"traffic",
       {{"decryptions", counts.decryptions},
        {"input_gaps", counts.input_gaps},
        {"output_stalls", counts.output_stalls},
        {"back_to_back_blocks", counts.back_to_back_blocks},
        {"key_changes_in_flight", counts.key_changes_in_flight},
        {"resets_in_flight", counts.resets_in_flight},
        {"wipes_in_flight", counts.wipes_in_flight},
        {"illegal_keys", counts.illegal_keys},
        {"illegal_messages", counts.illegal_messages},
        {"withdrawn_beats", counts.withdrawn_beats}}},
      {"coverage", result.coverage ? coverage_json(*result.coverage, result.states) : Json()},
      {"failure", nullptr}};
  if (const auto& found = result.difference) {
    fields["failure"] = {{"cycle", found->cycle},       {"context", found->context},
                         {"signal", found->signal},     {"expected_from", found->expected_from},
                         {"expected", found->expected}, {"actual", found->actual},
                         {"replay", result.replay},     {"cause", or_null(result.cause)}};
  }
  return document(fields);
}

void print_success(const Design& design, const SimulationOptions& options,
                   const SimulationResult& result, const CoreTiming& timing) {
  const TrafficCounts& counts = result.counts;
  fmt::print("{} seed={}: ok\n", design.name, options.seed);
  fmt::print("  {} checked, {} compared, {:.2f} million cycles a second\n",
             counted(counts.cases, design.is_hash() ? "message" : "block"),
             counted(counts.cycles, "cycle"), cycles_per_second(result) / 1e6);
  fmt::print("  with blocks in flight: {}, {}, {}, {}\n", counted(counts.output_stalls, "stall"),
             counted(counts.key_changes_in_flight, "key change"),
             counted(counts.resets_in_flight, "reset"), counted(counts.wipes_in_flight, "wipe"));
  if (!design.own) {
    fmt::print("  against the rules: {}, {}, {}\n", counted(counts.illegal_keys, "key"),
               counted(counts.illegal_messages, design.is_hash() ? "message" : "block"),
               counted(counts.withdrawn_beats, "withdrawn beat"));
  }
  fmt::print("  cycles: {:g} a block, {} of latency, {} for a new key\n", timing.cycles_per_block,
             timing.latency_cycles, timing.key_setup_cycles);
  if (!options.netlist.empty()) {
    fmt::print("  this was the netlist for {}, without delays, at its ports\n", options.netlist);
  }
  if (options.four_state) fmt::print("  the same under Icarus, with no unknown value\n");
  if (result.coverage) {
    fmt::print("{}", coverage_text(coverage_json(*result.coverage, result.states)));
  }
  if (!design.own) return;
  const CoreTraits traits = design.traits();
  if (traits.keyed) fmt::print("  keys of {} bytes\n", fmt::join(traits.key_lengths, ", "));
  if (!traits.decrypts && !design.is_hash()) {
    fmt::print("  encryption only; to check both, name {}:direction=both\n", design.algorithm);
  }
}

}  // namespace

ExitCode sim_command(const Arguments& arguments) {
  const Design design = design_of(arguments);
  const SimulationOptions options = options_of(arguments);
  const HdlSnapshot rtl = read_rtl(design, options.rtl_folder);
  if (!arguments.wave_file.empty()) require_writable(arguments.wave_file);
  const Cache cache(cache_folder());
  const HdlSnapshot hdl = options.netlist.empty() ? rtl : netlist_of(cache, rtl, arguments);
  const SimulationResult result = simulate(cache, design, hdl, options);

  if (arguments.json) fmt::print("{}", to_text(to_json(design, options, result)));
  if (!result.timing) throw CheckFailure(result.failure);
  if (!arguments.json) print_success(design, options, result, *result.timing);
  return ExitCode::done;
}

}  // namespace roundfold
