// What a cycle model gives as its ports.
#pragma once

#include "models/cycle/core.hpp"

namespace roundfold {

// A core's `own` ports, beside those that all of ours have, with these widths for their data.
inline PortWidths core_ports(std::size_t key, std::size_t in, std::size_t out, PortWidths own) {
  for (const char* name :
       {"clk_i", "rst_ni", "wipe_i", "key_valid_i", "key_ready_o", "key_last_i", "in_valid_i",
        "in_ready_o", "in_last_i", "out_valid_o", "out_ready_i", "out_last_o", "out_error_o"}) {
    own[name] = 1;
  }
  own.insert({{"key_data_i", key}, {"in_data_i", in}, {"out_data_o", out}});
  return own;
}

}  // namespace roundfold
