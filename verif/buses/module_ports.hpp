// The ports of a SystemVerilog module that is written from a template.
#pragma once

#include <string>
#include <vector>

#include "support/json.hpp"
#include "support/text.hpp"

namespace roundfold {

struct ModulePort {
  std::string name;
  bool is_input;
  std::size_t bits = 1;
};

using ModulePorts = std::vector<ModulePort>;

// For a template. Each has `name`, `is_input`, `bits`, `is_last`, and a `range` such as "[7:0] ",
// which is empty for one bit.
Json port_list(const ModulePorts& ports);

}  // namespace roundfold
