// Someone else's core, as a design holds it.
#pragma once

#include "support/hdl_sources.hpp"
#include "verif/record/hardware.hpp"

namespace roundfold {

// What its user says of it.
struct OwnCore {
  HdlSources sources;
  std::vector<std::size_t> key_lengths{};  // in bytes; if empty, its ports tell
};

// What a Design holds in place of its algorithm's hardware.
struct OwnRtl {
  OwnCore core;
  std::string kind;
  HdlDesign hdl;
  CoreTraits traits;
};

// As words of a shell command.
std::string own_arguments(const OwnRtl& own);

}  // namespace roundfold
