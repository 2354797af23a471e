// Writes the top module that puts a core inside rf_harness.
#pragma once

#include <string>
#include <vector>

namespace roundfold {

struct NetlistPort {
  std::string name;
  bool is_input;
  std::size_t bits;
};

inline constexpr const char* core_module = "rf_core";
inline constexpr const char* harness_top_module = "rf_top";

std::string harness_top(const std::vector<NetlistPort>& ports);

}  // namespace roundfold
