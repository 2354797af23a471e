#include "verif/buses/module_ports.hpp"

#include <fmt/format.h>

namespace roundfold {

Json port_list(const ModulePorts& ports) {
  Json list = Json::array();
  for (const ModulePort& port : ports) {
    list.push_back({{"name", port.name},
                    {"is_input", port.is_input},
                    {"bits", port.bits},
                    {"is_last", &port == &ports.back()},
                    {"range", port.bits == 1 ? "" : fmt::format("[{}:0] ", port.bits - 1)}});
  }
  return list;
}

}  // namespace roundfold
