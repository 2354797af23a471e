// What Skein's proofs take from Threefish's.
#pragma once

#include "verif/formal/proofs.hpp"

namespace roundfold::threefish {

formal::Proof round_proof(int bits, int unroll, int both_directions);

// The modules that a proof of control cuts away.
Strings wide_arithmetic();
Strings folded_arithmetic(const HdlDesign& hdl);

}  // namespace roundfold::threefish
