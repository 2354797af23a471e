// What `prove` proves of Serpent's cores.
#include "algorithms/serpent/record.hpp"
#include "models/reference/serpent.hpp"

namespace roundfold::serpent {
namespace {

// In two halves, because the solver is slow to see through both at once.
formal::Proof sbox_proof(int unroll, int both_directions) {
  formal::Proof proof{
      .name = "sboxes",
      .checker = "rf_serpent_sbox_checker",
      .parameters = {{"Sboxes", formal::table_literal(sboxes)}},
      .properties = {{"sbox", "each round's S-box equals its table"},
                     {"sbox_inverse", "each round's S-box is undone by its inverse"}},
      .cover = "an S-box changes its block",
      .only_files = {"rf_serpent_pkg", "rf_serpent_sboxes", "rf_serpent_round"}};
  formal::add_layout(proof, unroll, both_directions);
  return proof;
}

formal::Proof round_proof(int unroll, int both_directions) {
  formal::Proof proof = formal::rounds_proof("rf_serpent_round_checker");
  for (formal::Property& property : proof.properties)
    property.claim.insert(0, "beyond its S-box, ");
  proof.only_files = {"rf_serpent_pkg", "rf_serpent_round"};
  proof.cut_modules = {"rf_serpent_sboxes"};
  formal::add_layout(proof, unroll, both_directions);
  return proof;
}

formal::ProofPlan wide_plan(const HdlDesign& hdl) {
  const Strings arithmetic = {"rf_serpent_round", "rf_serpent_sboxes", "rf_serpent_prekeys"};
  const int unroll = formal::parameter_of(hdl, "Unroll");
  const int both_directions = formal::parameter_of(hdl, "BothDirections");
  return {{formal::control(hdl, formal::wide_cipher_flow(), arithmetic, {formal::marks}),
           sbox_proof(unroll, both_directions), round_proof(unroll, both_directions)}};
}

}  // namespace

formal::ProofPlan plan_proofs(const HdlDesign& hdl) {
  return hdl.top == "rf_serpent" ? wide_plan(hdl) : formal::folded_plan(hdl, {"rf_serpent_sboxes"});
}

}  // namespace roundfold::serpent
