// What `prove` proves of Threefish's cores.
#include "algorithms/threefish/proofs.hpp"

#include "algorithms/threefish/record.hpp"
#include "models/reference/threefish.hpp"

namespace roundfold::threefish {
namespace {

// The constants come from the reference model, so that an error in the RTL's own cannot cancel out.
template <std::size_t Words>
void add_constants(formal::Proof& proof) {
  using Sized = Constants<Words>;
  proof.parameters.emplace_back("Words", std::to_string(Words));
  proof.parameters.emplace_back("Rotations", formal::table_literal(Sized::rotations_1_3));
  const std::array<std::array<std::size_t, Words>, 1> permutation{Sized::permutation};
  proof.parameters.emplace_back("Permutation", formal::table_literal(permutation));
}

}  // namespace

formal::Proof round_proof(int bits, int unroll, int both_directions) {
  formal::Proof proof = formal::rounds_proof("rf_threefish_round_checker");
  proof.only_files = {"rf_threefish_pkg", "rf_threefish_round"};
  if (bits == 256) add_constants<4>(proof);
  if (bits == 512) add_constants<8>(proof);
  if (bits == 1024) add_constants<16>(proof);
  formal::add_layout(proof, unroll, both_directions);
  return proof;
}

Strings wide_arithmetic() {
  return {"rf_threefish_round", "rf_threefish_inject", "rf_threefish_window"};
}

Strings folded_arithmetic(const HdlDesign& hdl) {
  if (formal::parameter_of(hdl, "AllMixes") == 0) return {"rf_threefish_folded_datapath"};
  return {"rf_threefish_folded_keys", "rf_threefish_folded_state"};
}

formal::ProofPlan plan_proofs(const HdlDesign& hdl) {
  if (hdl.top == "rf_threefish_folded") return formal::folded_plan(hdl, folded_arithmetic(hdl));
  return {{formal::control(hdl, formal::wide_cipher_flow(), wide_arithmetic(), {formal::marks}),
           round_proof(formal::parameter_of(hdl, "BlockBits"), formal::parameter_of(hdl, "Unroll"),
                       formal::parameter_of(hdl, "BothDirections"))}};
}

}  // namespace roundfold::threefish
