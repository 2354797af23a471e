// Runs the three tools that must all read our RTL.
#pragma once

#include "algorithms/registry.hpp"
#include "support/hdl.hpp"
#include "tests/helpers/helpers.hpp"

namespace roundfold {

using Parameters = std::vector<std::pair<std::string, int>>;

// The catalogue, in a quick and a slow part.
Strings catalogue(bool slow);

// The names of a family's algorithms.
Strings sizes_of(const std::string& family);

// Every combination of its parameters' values.
std::vector<Design> legal_designs(const std::string& algorithm);

// The files and top module of a design, with other values for its parameters.
HdlDesign rtl_with(const std::string& design, const Parameters& parameters);

// Verilated, from our own RTL or from a changed copy.
std::unique_ptr<Core> rtl_of(const Design& design, const fs::path& rtl_folder = {});

Outcome lint(const HdlDesign& hdl);
Outcome compile_with_icarus(const HdlDesign& hdl, const std::string& output);

// Leaves what Yosys made of the design in netlist.v.
Outcome elaborate_with_yosys(const HdlDesign& hdl, const Sandbox& sandbox = {});

// What tests/rtl/benches/BENCH.sv prints under Icarus, when it is the top and takes the parameters.
std::string run_under_icarus(HdlDesign hdl, const std::string& bench);

}  // namespace roundfold
