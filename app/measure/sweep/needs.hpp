// The memory that a job is expected to take, and the time that it is allowed.
#pragma once

#include <chrono>
#include <cstdint>

#include "app/measure/hardware_point.hpp"

namespace roundfold {

struct Needs {
  std::uint64_t mebibytes;
  std::chrono::minutes time;

  bool operator==(const Needs&) const = default;
};

// `limit` is for each run of a tool.
Needs needs_to_prepare(const Design& design, std::chrono::seconds limit);
Needs needs_to_route(const Device& device, std::uint64_t luts, std::chrono::seconds limit);

}  // namespace roundfold
