#include "app/cli/commands/subject.hpp"

#include "algorithms/registry.hpp"
#include "app/cli/shared_flags.hpp"
#include "verif/own/own_core.hpp"

namespace roundfold {

void add_own_sources(Subcommand& command, RtlFlags& rtl) {
  command.list("--rtl", rtl.own.files, "FILE", "The sources of your own core, packages first",
               true);
  command.text("--top", rtl.own.top, "NAME", "Its top module");
  command.list("-I,--include", rtl.own.include_folders, "DIR", "Where its `include files are");
  command.list("-D,--define", rtl.own.defines, "NAME[=V]", "A macro for it");
  command.list("-G,--param", rtl.own.parameters, "NAME=V", "A parameter of its top module");
  command.text("--key-bytes", rtl.key_lengths, "N,...", "The lengths of key that it takes");
}

void add_own_algorithm(Subcommand& command, OwnAlgorithm& algorithm) {
  add_model(command, algorithm.model);
  command.list("--vectors", algorithm.vectors, "FILE",
               "With no model, the known answers that your core must pass", true);
}

void add_own_core(Subcommand& command, RtlFlags& rtl) {
  add_own_sources(command, rtl);
  command.text("--ports", rtl.ports_file, "FILE", "How its ports map to ours, as adapt writes it");
}

std::optional<OwnCore> own_core_of(const RtlFlags& rtl) {
  const HdlSources& sources = rtl.own;
  if (sources.files.empty()) {
    if (sources.top.empty() && sources.include_folders.empty() && sources.defines.empty() &&
        sources.parameters.empty() && rtl.key_lengths.empty() && rtl.ports_file.empty()) {
      return std::nullopt;
    }
    throw InputError(
        "--top, --include, --define, --param, --key-bytes and --ports go with --rtl FILE...");
  }
  if (sources.top.empty()) throw InputError("--rtl needs --top, the name of the top module");
  if (!rtl.folder.empty()) throw InputError("give --rtl or --rtl-dir, not both");

  OwnCore core{.sources = sources, .ports_file = rtl.ports_file};
  if (rtl.key_lengths.empty()) return core;
  for (const auto length : split(rtl.key_lengths, ',')) {
    core.key_lengths.push_back(at_place("--key-bytes", [&] { return parse_key_length(length); }));
  }
  return core;
}

Design design_of(const std::string& name, const RtlFlags& rtl) {
  const std::optional<OwnCore> core = own_core_of(rtl);
  const std::string algorithm = lower(algorithm_in(name));
  const bool is_ours = find_algorithm(algorithm) != nullptr;
  OwnAlgorithm own = rtl.algorithm;
  if (!core) {
    if (own.is_given() && (!is_ours || own.model.empty())) {
      throw InputError(algorithm + " needs your core: add --rtl FILE... and --top NAME");
    }
    // A model of one of ours need only agree with our reference.
    if (own.is_given()) algorithm_of(algorithm, own.model);
    return parse_design(name);
  }
  if (!is_ours && !own.is_given()) own = remembered_vectors(algorithm, *core);
  if (!is_ours && !own.is_given()) {
    refuse_unknown_algorithm(algorithm, "give --model FILE or --vectors FILE");
  }
  return design_of_own(name, own, *core);
}

}  // namespace roundfold
