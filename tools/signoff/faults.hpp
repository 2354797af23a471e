// The faults that can be planted in a SystemVerilog file, each a change to one line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace roundfold::signoff {

struct Fault {
  std::string file;  // below rtl/
  std::size_t line;  // from 1
  std::string before;
  std::string after;

  bool operator==(const Fault&) const = default;
};

// Wrong operators and constants, lost negations and assignments, and stuck conditions. Comments,
// declarations, loop bounds and the checks of parameters are left alone.
std::vector<Fault> possible_faults(const std::string& file, std::string_view text);

std::string with_fault(std::string_view text, const Fault& fault);

}  // namespace roundfold::signoff
