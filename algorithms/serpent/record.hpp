// Serpent's record, and the parts that its other files give it.
#pragma once

#include "verif/record/design.hpp"

namespace roundfold::serpent {

std::vector<Algorithm> records();

const Hardware& cores();
formal::ProofPlan plan_proofs(const HdlDesign& hdl);
std::vector<mcu::Kernel> small_kernels();

}  // namespace roundfold::serpent
