// Someone else's core, as a design holds it.
#pragma once

#include "support/hdl_sources.hpp"
#include "verif/record/hardware.hpp"

namespace roundfold {

// What its user says of it.
struct OwnCore {
  HdlSources sources;
  std::vector<std::size_t> key_lengths{};  // in bytes; if empty, its ports tell
  std::string ports_file{};                // if empty, it has our ports
};

// The two parts of a core that has been given our ports, each as a design of its own.
struct Adaptation {
  HdlDesign core;  // with its spare inputs tied off
  HdlDesign adapter;
  bool pads;  // the adapter, and not the core

  std::map<std::string, std::string> port_names;  // the core's, by those of ours that they feed
  std::optional<std::string> cause{};             // if trials have already shown a fault
};

// What a Design holds in place of its algorithm's hardware.
struct OwnRtl {
  OwnCore core;
  std::string kind;
  HdlDesign given;  // all that `hdl` is made from, which takes no tool to gather
  HdlDesign hdl;    // with our ports
  CoreTraits traits;
  std::optional<Adaptation> adaptation{};
};

// With absolute paths.
Json own_core_to_json(const OwnCore& core);

// Throws InputError.
OwnCore own_core_from_json(const Json& json);

// As words of a shell command.
std::string own_arguments(const OwnRtl& own);

}  // namespace roundfold
