#include "fpga/flow/harness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/template.hpp"
#include "support/text.hpp"

namespace roundfold {

// Wide inputs overlap in the shift register, each starting one bit after the last. That keeps the
// harness small, and nothing can be folded away, because the core is synthesized before it is
// wired.
std::string harness_top(const std::vector<NetlistPort>& ports) {
  const Strings clock_names{"clk_i", "aclk", "wb_clk_i"};
  std::vector<NetlistPort> narrow_first = ports;
  std::ranges::stable_sort(narrow_first, {}, &NetlistPort::bits);

  Json connections = Json::array();
  std::size_t next_drive = 0;
  std::size_t drive_bits = 1;
  std::size_t observe_bits = 0;
  for (const NetlistPort& port : narrow_first) {
    std::string net = "clk_i";
    if (!port.is_input) {
      net = fmt::format("observe[{}+:{}]", observe_bits, port.bits);
      observe_bits += port.bits;
    } else if (!contains(clock_names, port.name)) {
      net = fmt::format("drive[{}+:{}]", next_drive, port.bits);
      drive_bits = next_drive++ + port.bits;
    }
    const bool is_last = &port == &narrow_first.back();
    connections.push_back({{"port", port.name}, {"net", net}, {"is_last", is_last}});
  }

  return fill_template("fpga/flow/rf_top.sv.in", {{"top", harness_top_module},
                                                  {"core", core_module},
                                                  {"drive_bits", drive_bits},
                                                  {"observe_bits", observe_bits},
                                                  {"connections", connections}});
}

}  // namespace roundfold
