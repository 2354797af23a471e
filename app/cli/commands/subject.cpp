#include "app/cli/commands/subject.hpp"

#include "algorithms/registry.hpp"
#include "verif/own/own_core.hpp"

namespace roundfold {

std::optional<OwnCore> own_core_of(const Arguments& arguments) {
  const HdlSources& sources = arguments.own_rtl;
  if (sources.files.empty()) {
    if (sources.top.empty() && sources.include_folders.empty() && sources.defines.empty() &&
        sources.parameters.empty() && arguments.key_lengths.empty()) {
      return std::nullopt;
    }
    throw InputError("--top, --include, --define, --param and --key-bytes go with --rtl FILE...");
  }
  if (sources.top.empty()) throw InputError("--rtl needs --top, the name of the top module");
  if (!arguments.rtl_folder.empty()) throw InputError("give --rtl or --rtl-dir, not both");

  OwnCore core{sources};
  if (arguments.key_lengths.empty()) return core;
  for (const auto length : split(arguments.key_lengths, ',')) {
    core.key_lengths.push_back(at_place("--key-bytes", [&] { return parse_key_length(length); }));
  }
  return core;
}

Design design_of(const Arguments& arguments) {
  const std::optional<OwnCore> core = own_core_of(arguments);
  return core ? own_design(parse_kind(arguments.subject), *core) : parse_design(arguments.subject);
}

}  // namespace roundfold
