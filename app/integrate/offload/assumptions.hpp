// What `offload` is told about the system, and cannot find out.
#pragma once

#include "app/cli/commands/commands.hpp"
#include "app/measure/engine_names.hpp"
#include "verif/platform/platform.hpp"

namespace roundfold::offload {

struct Assumptions {
  std::uint64_t bus_bits;
  double bus_mhz;
  std::uint64_t access_clocks;  // of the bus, with the driver's instructions
  double core_mhz;
  std::optional<double> clock_mhz;  // of an 8-bit processor

  [[nodiscard]] PlatformTiming timing() const;
};

// From the flags, with defaults that suit the engine. Throws InputError.
Assumptions assumptions_of(const Arguments& arguments, const EngineChoice& engine);

}  // namespace roundfold::offload
