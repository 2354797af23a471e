// Verilated RTL as a Core.
#pragma once

#include <memory>

#include "models/cycle/core.hpp"
#include "support/files.hpp"

namespace roundfold {

// `wave_file` is required for a library that was built with tracing, and is complete once the core
// is destroyed.
std::unique_ptr<Core> load_verilated_core(const fs::path& library, const fs::path& wave_file = {});

}  // namespace roundfold
