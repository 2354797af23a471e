// The buses that a core can be put behind, and the ports that it then has.
#pragma once

#include "verif/buses/core_facts.hpp"
#include "verif/buses/module_ports.hpp"

namespace roundfold {

enum class Bus {
  none,       // the core's own ports
  registers,  // those of rf_bus_registers, for a bridge that is not one of these
  axi4_lite,
  axi4_stream,
  wishbone
};

// As --bus takes them.
Strings bus_names();

// Throws InputError.
Bus parse_bus(const std::string& name);

std::string name_of(Bus bus);

// The clock first, and then the reset.
ModulePorts ports_behind(Bus bus, const CoreFacts& core);

// The parts of those that go to one module.
ModulePorts access_ports();
ModulePorts axi4_lite_ports();
ModulePorts wishbone_ports();
ModulePorts stream_ports(const CoreFacts& core);

}  // namespace roundfold
