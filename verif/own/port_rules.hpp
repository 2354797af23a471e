// The ports that someone else's core must have, and may have.
#pragma once

#include "verif/bench/verilate.hpp"
#include "verif/record/design.hpp"

namespace roundfold {

// 0 if there is no such port.
std::size_t bits_of(const RtlPorts& ports, const std::string& name);

bool takes_message_in_one_beat(const Design& kind, const RtlPorts& ports);

// Throws a CheckFailure that names every port at fault.
void require_ports(const Design& kind, const CoreTraits& traits, const std::string& top,
                   const RtlPorts& ports);

}  // namespace roundfold
