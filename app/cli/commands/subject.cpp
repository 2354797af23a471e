#include "app/cli/commands/subject.hpp"

#include "algorithms/registry.hpp"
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
  return core ? own_design(parse_kind(name), *core) : parse_design(name);
}

}  // namespace roundfold
