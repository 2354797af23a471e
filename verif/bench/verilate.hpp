// Turns RTL into a shared library, through Verilator and the C++ compiler.
#pragma once

#include "support/cache.hpp"
#include "support/hdl.hpp"

namespace roundfold {

extern const ToolSpec verilator_spec;
extern const ToolSpec compiler_spec;

enum class Tracing { off, on };

enum class Build {
  usual,
  coverage,  // counts its lines, and shows the bench the ports of every module
  bare,      // for trials: it shows every port, whatever its name, and prints nothing
  netlist    // is optimized less, because compiling it would take longer than running it
};

// The entry's folder holds the library.
CacheEntry verilate(const Cache& cache, const HdlSnapshot& given, Tracing tracing,
                    Build kind = Build::usual);

// Of the C++ that Verilator writes, so two designs with one hash behave alike. Nothing is compiled.
// Throws JobFailure if Verilator refuses the design.
std::string verilated_code_sha256(const HdlSnapshot& hdl);

struct RtlPort {
  std::size_t bits;
  bool is_input;
};

using RtlPorts = std::map<std::string, RtlPort>;

RtlPorts ports_of(const CacheEntry& verilated);
fs::path simulator_library(const CacheEntry& verilated);

}  // namespace roundfold
