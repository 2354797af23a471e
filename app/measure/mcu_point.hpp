// A software point on an 8-bit processor, whose cycles are counted in a simulator.
#pragma once

#include "app/measure/software_point.hpp"

namespace roundfold {

// Both add to a row that has what all software shares. The second throws CheckFailure and
// ToolError.
void describe_mcu(const SoftwarePoint& point, Row& row);
void measure_mcu(const SoftwarePoint& point, Row& row);

// Throws ToolError if one is missing.
Json tool_versions(const mcu::Target& target);

}  // namespace roundfold
