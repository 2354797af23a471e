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

formal::Proof folded_round_proof(const HdlDesign& hdl) {
  formal::Proof proof{
      .name = "rounds",
      .checker = "rf_serpent_pass_checker",
      .parameters = {{"Sboxes", formal::table_literal(sboxes)}},
      .properties = {{"sbox", "over a pass, each column gets its subkey and its round's S-box"},
                     {"definition", "the linear transform follows each pass that should have it"}},
      .cover = "a pass and its linear transform end",
      .cut_modules = {"rf_serpent_folded_keys", "rf_serpent_folded_window"},
      .abstractions = {
          "A subkey is whatever is fetched, so the key schedule is left out.",
          "The first pass's number, and filling and draining the state, are left out."}};
  for (const auto& [name, value] : hdl.parameters) {
    proof.parameters.emplace_back(name, std::to_string(value));
  }
  return proof;
}

formal::ProofPlan folded_plan(const HdlDesign& hdl) {
  formal::ProofPlan plan = formal::folded_plan(hdl, {"rf_serpent_sboxes"});
  formal::Proof passes = folded_round_proof(hdl);
  plan.not_attempted.clear();
  if (formal::parameter_of(hdl, "BothDirections") == 0) {
    plan.not_attempted.push_back({"inverse", "this core only encrypts"});
  } else {
    passes.properties.push_back({"sbox_inverse", "a pass of decryption undoes one of encryption"});
    passes.properties.push_back({"inverse", "decryption undoes each linear transform"});
  }
  plan.proofs.push_back(passes);
  return plan;
}

}  // namespace

formal::ProofPlan plan_proofs(const HdlDesign& hdl) {
  return hdl.top == "rf_serpent" ? wide_plan(hdl) : folded_plan(hdl);
}

}  // namespace roundfold::serpent
