// The design that a command line names: one of ours, or with --rtl the user's own.
#pragma once

#include "app/cli/subcommand.hpp"
#include "app/measure/own_algorithm.hpp"
#include "verif/own/own_core.hpp"

namespace roundfold {

inline constexpr std::uint64_t most_cases = 1'000'000'000'000;

// Where the RTL comes from, if it is not that of our own rtl/.
struct RtlFlags {
  std::string folder;
  HdlSources own;
  std::string key_lengths;
  OwnAlgorithm algorithm;
  std::string ports_file;
};

// The first has all but --rtl-dir and --ports, and the second adds --ports.
void add_own_sources(Subcommand& command, RtlFlags& rtl);
void add_own_core(Subcommand& command, RtlFlags& rtl);

// --model and --vectors
void add_own_algorithm(Subcommand& command, OwnAlgorithm& algorithm);

// Both throw InputError, and the second what `own_design` does.
std::optional<OwnCore> own_core_of(const RtlFlags& rtl);
Design design_of(const std::string& name, const RtlFlags& rtl);

}  // namespace roundfold
