// A software point on this processor, timed on one thread.
#pragma once

#include "app/software_point.hpp"

namespace roundfold {

// Both add to a row that has what all software shares. The second throws CheckFailure.
void describe_cpu(const SoftwarePoint& point, Row& row);
void measure_cpu(const SoftwarePoint& point, Row& row);

}  // namespace roundfold
