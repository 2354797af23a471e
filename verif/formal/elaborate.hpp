// How Yosys turns a checker, and the RTL within it, into a circuit.
#pragma once

#include "verif/formal/proofs.hpp"

namespace roundfold::formal {

// The RTL without the modules that the proof cuts away, and then the checker and its parts.
HdlDesign checker_sources(const HdlDesign& rtl, const Proof& proof);

// It writes the gates to circuit.aag and circuit.map, and the same design in whole words to
// circuit.smt2. It lists the RAMs that it cut away in rams.txt.
// Each assertion of the RTL becomes an output, named LABEL.asserted.
std::string yosys_script(const HdlDesign& sources, const Proof& proof);

}  // namespace roundfold::formal
