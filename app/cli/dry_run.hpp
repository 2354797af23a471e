// What `sweep --dry-run` prints.
#pragma once

#include "app/measure/resume.hpp"

namespace roundfold {

void print_dry_run(const Resumption& resumption, bool json);

}  // namespace roundfold
