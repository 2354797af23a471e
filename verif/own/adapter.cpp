#include "verif/own/adapter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/locations.hpp"
#include "verif/own/adapter_text.hpp"
#include "verif/own/remedies.hpp"

namespace roundfold {
namespace {

constexpr const char* ports_text_name = "roundfold_ports.toml";
constexpr std::array adapter_parts{"rf_adapter_beats.sv", "rf_adapter_control.sv",
                                   "rf_adapter_queue.sv"};
constexpr std::uint64_t pacing_patience = 200'000;

void add_source(HdlDesign& design, const std::string& name, const std::string& text) {
  design.files.emplace_back(name);
  design.texts[name] = text;
}

PortMap checked_map(PortMap map, const OwnCore& core, const TrialBench& bench) {
  const Design& kind = bench.kind();
  for (const std::size_t bytes : core.key_lengths) {
    if (map.key_codes.empty() || std::ranges::count(map.key_bytes, bytes) > 0) continue;
    throw InputError(fmt::format("{}: key_codes has none for a key of {}", core.ports_file,
                                 counted(bytes, "byte")));
  }
  // A core that can select a length is measured with all of them, so it is checked with all.
  if (!core.key_lengths.empty() && map.key_codes.empty()) map.key_bytes = core.key_lengths;
  map = with_defaults(std::move(map), kind, bench.ports());
  Strings problems = misfits(map, kind, bench.ports());
  if (problems.empty() && map.has(PortRole::decrypt) && !reference_decrypts(kind)) {
    problems.push_back(kind.name + " has no decryption to check; tie the port of decrypt off");
  }
  if (kind.traits().decrypts && !map.has(PortRole::decrypt)) {
    problems.emplace_back("decrypt is missing; direction=both needs it");
  }
  if (problems.empty()) return map;
  throw InputError(fmt::format("{} does not fit {}:\n  {}", core.ports_file, core.sources.top,
                               join(problems, "\n  ")));
}

// What the bench sees as late or wrong is one of these on the core.
std::map<std::string, std::string> names_behind_ours(const PortMap& map) {
  const auto named = [&](std::initializer_list<PortRole> roles) {
    Strings ports;
    for (const PortRole role : roles) {
      if (map.has(role) && !contains(ports, map.find(role)->text())) {
        ports.push_back(map.find(role)->text());
      }
    }
    return ports.empty() ? map.find(PortRole::output)->port : one_of(ports);
  };
  using enum PortRole;
  return {{"key_ready_o", named({key_ready, key_done, done})},
          {"in_ready_o", named({ready, key_done, done})},
          {"out_valid_o", named({done})},
          {"out_last_o", named({done})},
          {"out_ready_i", named({out_ready})},
          {"out_data_o", named({output})}};
}

CoreTraits adapted_traits(const Design& kind, const PortMap& map, const AdapterShape& shape) {
  CoreTraits traits = kind.traits();
  traits.ids = 1;
  traits.decrypts = map.has(PortRole::decrypt);
  traits.wipe_cycles = 2 * shape.reset_cycles;
  traits.takes_key_at_any_time = false;
  traits.takes_empty_message = map.pacing.empty_message.value_or(true);
  traits.key_lengths = map.key_bytes;
  return traits;
}

}  // namespace

HdlDesign with_ports_file(HdlDesign core, const std::string& text) {
  core.texts[ports_text_name] = text;
  for (const char* part : adapter_parts) {
    core.texts[part] = read_file(data_folder() / "verif/own" / part);
  }
  return core;
}

OwnRtl adapted_rtl(const Design& kind, const OwnCore& core, const HdlDesign& given) {
  const PortMap written = parse_port_map(given.texts.at(ports_text_name), core.ports_file);
  HdlDesign bare = given;
  bare.texts.erase(ports_text_name);
  for (const char* part : adapter_parts) bare.texts.erase(part);

  TrialBench bench(kind, bare);
  const PacedMap paced = fastest_pace(bench, checked_map(written, core, bench), pacing_patience);
  const AdapterText text = adapter_text(paced, kind, bare, bench.ports());

  HdlDesign adapter{.files = {}, .top = "rf_adapter", .parameters = {}};
  for (const char* part : adapter_parts) add_source(adapter, part, given.texts.at(part));
  add_source(adapter, "rf_adapter.sv", text.adapter);

  HdlDesign tied = bare;
  tied.top = "roundfold_tied_core";
  tied.literals.clear();
  add_source(tied, "roundfold_tied_core.sv", text.tied_core);

  HdlDesign whole = tied;
  whole.top = "roundfold_adapted_core";
  for (const fs::path& file : adapter.files) add_source(whole, file, adapter.texts.at(file));
  add_source(whole, "roundfold_adapted_core.sv", text.adapted_core);

  Adaptation adaptation{.core = tied,
                        .adapter = adapter,
                        .pads = paced.map.padding != nullptr,
                        .port_names = names_behind_ours(paced.map)};
  if (!paced.trial.passed()) adaptation.cause = given.with_origins(cause_and_remedy(bench, paced));
  const AdapterShape shape(paced.map, kind, bench.ports());
  return {core, kind.name, given, whole, adapted_traits(kind, paced.map, shape), adaptation};
}

}  // namespace roundfold
