// What `offload` is told about the system, and cannot find out.
#pragma once

#include "app/measure/engine_names.hpp"
#include "support/flag.hpp"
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

struct SystemFlags {
  TextFlag bus_bits;
  TextFlag bus_mhz;
  TextFlag access_clocks;
  TextFlag core_mhz;
  TextFlag clock_mhz;
};

// From the flags, with defaults that suit the engine. Throws InputError.
Assumptions assumptions_of(const SystemFlags& flags, const EngineChoice& engine);

}  // namespace roundfold::offload
