// What `prove` proves of Skein's cores.
#include "algorithms/threefish/proofs.hpp"

#include "algorithms/skein/record.hpp"

namespace roundfold::skein {
namespace {

formal::ProofPlan wide_plan(const HdlDesign& hdl) {
  const Strings followed = {
      "For order, four bits of each block are followed as far as its feed-forward; a digest is "
      "known by its stream and its clock."};
  return {{formal::control(hdl, formal::wide_hash_flow(), threefish::wide_arithmetic(), followed),
           threefish::round_proof(formal::parameter_of(hdl, "StateBits"),
                                  formal::parameter_of(hdl, "Unroll"), 0)}};
}

}  // namespace

formal::ProofPlan plan_proofs(const HdlDesign& hdl) {
  if (hdl.top == "rf_skein") return wide_plan(hdl);
  return threefish::folded_plan(hdl, formal::parameter_of(hdl, "StateBits"),
                                {"rf_threefish_folded_chaining"});
}

}  // namespace roundfold::skein
