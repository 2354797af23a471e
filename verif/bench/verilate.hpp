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

struct RtlPort {
  std::size_t bits;
  bool is_input;
};

using RtlPorts = std::map<std::string, RtlPort>;

RtlPorts ports_of(const CacheEntry& verilated);
fs::path simulator_library(const CacheEntry& verilated);

}  // namespace roundfold
