// Someone else's RTL, as they would name it to a tool.
#pragma once

#include "support/hdl.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace roundfold {

struct HdlSources {
  Strings files;
  std::string top;
  Strings include_folders{};
  Strings defines{};     // NAME or NAME=VALUE
  Strings parameters{};  // NAME=VALUE, where the value is a Verilog number
};

// Reads them, and what they include, into a design that needs no flags and one flat folder. Throws
// InputError.
HdlDesign gather(const HdlSources& sources);

// With absolute paths.
Json sources_to_json(const HdlSources& sources);

// Throws InputError.
HdlSources sources_from_json(const Json& json);

}  // namespace roundfold
