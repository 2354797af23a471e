// What Skein's proofs take from Threefish's.
#pragma once

#include "verif/formal/proofs.hpp"

namespace roundfold::threefish {

formal::Proof round_proof(int bits, int unroll, int both_directions);

// The modules that a proof of control cuts away.
Strings wide_arithmetic();

// `more_parallel_cuts` are cut from the control proof of a core with mixes=all.
formal::ProofPlan folded_plan(const HdlDesign& hdl, int bits, const Strings& more_parallel_cuts);

}  // namespace roundfold::threefish
