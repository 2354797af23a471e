// The command that measures a row again.
#pragma once

#include <string>

#include "app/measure/row.hpp"

namespace roundfold {

// As --device takes it: a cell library has its whole path.
std::string device_argument(const Row& row);

// For a POSIX shell.
std::string rerun_command(const Row& row);

}  // namespace roundfold
