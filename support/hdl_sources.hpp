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
  Strings parameters{};  // NAME=VALUE, where the value is a Verilog number, or a word for VHDL

  // What lists and tables are found by, so that a row finds them again from anywhere.
  fs::path working_folder{};                       // if empty, ours
  std::map<std::string, std::string> variables{};  // these come before our environment
};

// Reads them, and the lists, includes and tables that they name, into a design that needs no flags
// and one folder. It runs no tool. Throws InputError.
HdlDesign gather(const HdlSources& sources);

// With absolute paths.
Json sources_to_json(const HdlSources& sources);

// Throws InputError.
HdlSources sources_from_json(const Json& json);

}  // namespace roundfold
