// Turns RTL into a shared library, through Verilator and the C++ compiler.
#pragma once

#include "support/cache.hpp"
#include "support/hdl.hpp"

namespace roundfold {

extern const ToolSpec verilator_spec;
extern const ToolSpec compiler_spec;

enum class Tracing { off, on };

// The entry's folder holds the library.
CacheEntry verilate(const Cache& cache, const HdlSnapshot& hdl, Tracing tracing);

fs::path simulator_library(const CacheEntry& verilated);

}  // namespace roundfold
