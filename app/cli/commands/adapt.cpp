// roundfold adapt
#include <fmt/format.h>

#include "algorithms/registry.hpp"
#include "app/cli/commands/subject.hpp"
#include "app/cli/shared_flags.hpp"
#include "app/measure/optional_json.hpp"
#include "app/measure/row.hpp"
#include "support/locations.hpp"
#include "verif/adapt/map_search.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/own/own_core.hpp"

namespace roundfold {
namespace {

struct AdaptFlags {
  std::string kind;
  RtlFlags rtl;
  std::string out;
  bool force = false;
  bool json = false;
};

constexpr std::uint64_t adapt_cases = 300;

std::string remarks_of(const FoundMap& found, const std::string& margin) {
  std::string text;
  for (const auto& doubt : found.unsettled)
    text += fmt::format("{}Not settled: {}.\n", margin, doubt);
  for (const auto& note : found.notes) text += fmt::format("{}Note: {}.\n", margin, note);
  return text;
}

std::string ports_file_text(const FoundMap& found, const Design& kind, const OwnCore& core) {
  std::string text =
      fmt::format("# The ports of {}, as a core for {}.\n", core.sources.top, kind.name);
  if (!found.works) text += "# This is only a best guess.\n";
  return text + remarks_of(found, "# ") + port_map_text(found.map);
}

// It may be a source, or hold a user's own corrections.
void write_ports_file(const AdaptFlags& flags, const std::string& text) {
  const fs::path file = flags.out;
  std::error_code error;
  if (fs::is_directory(file, error)) throw InputError("--out: " + flags.out + " is a folder");
  if (fs::is_regular_file(file, error) && !flags.force) {
    const std::string old = read_file(file);
    if (!old.empty() && old != text) {
      throw InputError("--out: " + flags.out +
                       " already holds something else; --force replaces it");
    }
  }
  if (file.has_parent_path()) prepare_output_folder(file.parent_path());
  write_file(file, text);
}

SimulationResult simulate_adapted(const Design& kind, const OwnCore& core) {
  const Design design = own_design(kind, core);
  return simulate(Cache(cache_folder()), design, read_rtl(design), {.cases = adapt_cases});
}

Json adapt_json(const AdaptFlags& flags, const FoundMap& found, const SimulationResult& check) {
  const auto& timing = check.timing;
  return document({{"ok", timing.has_value()},
                   {"file", flags.out},
                   {"ports", port_map_text(found.map)},
                   {"unsettled", found.unsettled},
                   {"notes", found.notes},
                   {"cases", check.counts.cases},
                   {"cycles_per_block", timing ? json_number(timing->cycles_per_block) : Json()},
                   {"latency_cycles", timing ? Json(timing->latency_cycles) : Json()},
                   {"key_setup_cycles", timing ? Json(timing->key_setup_cycles) : Json()},
                   {"failure", unless_empty(check.failure)}});
}

ExitCode adapt_command(const AdaptFlags& flags) {
  const Design kind =
      parse_kind(algorithm_of(algorithm_in(flags.kind), flags.rtl.algorithm.model), flags.kind);
  std::optional<OwnCore> core = own_core_of(flags.rtl);
  if (!core) throw InputError("adapt needs --rtl FILE... and --top NAME");
  const FoundMap found = search_for_map(kind, *core);
  write_ports_file(flags, ports_file_text(found, kind, *core));

  core->ports_file = flags.out;
  const SimulationResult check = found.works ? simulate_adapted(kind, *core) : SimulationResult{};
  if (flags.json) fmt::print("{}", to_text(adapt_json(flags, found, check)));
  if (!found.works) {
    throw CheckFailure(
        fmt::format("could not settle the ports of {}:\n  {}\nThe best guess is in {}.",
                    core->sources.top, join(found.unsettled, "\n  "), flags.out));
  }
  if (!check.timing) {
    throw CheckFailure(
        fmt::format("{} passes its trials, but the core fails under random traffic:\n{}", flags.out,
                    check.failure));
  }
  if (flags.json) return ExitCode::done;

  fmt::print("{}\n{}", port_map_text(found.map), remarks_of(found, ""));
  fmt::print("Checked {}: {:g} cycles a block, {} of latency.\n",
             counted(check.counts.cases, kind.is_hash() ? "message" : "block"),
             check.timing->cycles_per_block, check.timing->latency_cycles);
  fmt::print("Wrote {}; give it to sim, kat or synth with --ports.\n", flags.out);
  return ExitCode::done;
}

}  // namespace

void declare_adapt(CommandLine& commands) {
  auto [command, flags] =
      commands.add("adapt", "Work out how your own core's ports map to ours", adapt_command);
  add_algorithm(command, flags.kind);
  add_model(command, flags.rtl.algorithm.model);
  add_own_sources(command, flags.rtl);
  command.required_text("--out", flags.out, "FILE", "The ports file to write");
  command.flag("--force", flags.force, "Replace that file");
}

}  // namespace roundfold
