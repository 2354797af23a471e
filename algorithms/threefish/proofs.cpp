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

void add_constants(formal::Proof& proof, int bits) {
  if (bits == 256) add_constants<4>(proof);
  if (bits == 512) add_constants<8>(proof);
  if (bits == 1024) add_constants<16>(proof);
}

formal::Proof serial_proof() {
  return {
      .name = "mixes",
      .checker = "rf_threefish_serial_checker",
      .parameters = {},
      .properties = {{"mix", "the slices of a MIX are the 64-bit sum, rotation and XOR"},
                     {"unmix", "so are those of the two operations that undo a MIX"},
                     {"constants", "each MIX is given its rotation and its permuted places"}},
      .cover = "a MIX writes its last slice",
      .cut_modules = {"rf_ram"},
      .abstractions = {"In place of the RAMs, an operation's three sources hold any fixed words.",
                       "The checker starts operations at the machine's rate, with any rotation.",
                       "The sequencer is proved apart, and only its rotations and places are.",
                       "The order of operations, the key schedule and its injection are left out."},
      .only_files = {"rf_threefish_pkg", "rf_threefish_folded_pkg", "rf_threefish_folded_rotator",
                     "rf_threefish_folded_datapath", "rf_threefish_folded_sequencer"}};
}

formal::Proof parallel_proof() {
  return {
      .name = "rounds",
      .checker = "rf_threefish_parallel_checker",
      .parameters = {},
      .properties = {{"definition",
                      "over the clocks of its pass, each round equals its definition"}},
      .cover = "a round changes its block",
      .abstractions = {"The state's module is proved alone; the checker counts its slices.",
                       "A pass that mixes is followed by one that mixes or injects a subkey.",
                       "The count of rounds, the key schedule and its injection are left out."},
      .only_files = {"rf_threefish_pkg", "rf_threefish_folded_pkg", "rf_threefish_folded_state"}};
}

}  // namespace

formal::Proof round_proof(int bits, int unroll, int both_directions) {
  formal::Proof proof = formal::rounds_proof("rf_threefish_round_checker");
  proof.only_files = {"rf_threefish_pkg", "rf_threefish_round"};
  add_constants(proof, bits);
  formal::add_layout(proof, unroll, both_directions);
  return proof;
}

Strings wide_arithmetic() {
  return {"rf_threefish_round", "rf_threefish_inject", "rf_threefish_window"};
}

formal::ProofPlan folded_plan(const HdlDesign& hdl, int bits, const Strings& more_parallel_cuts) {
  const bool is_serial = formal::parameter_of(hdl, "AllMixes") == 0;
  Strings cut{"rf_threefish_folded_datapath"};
  if (!is_serial) {
    cut = {"rf_threefish_folded_keys", "rf_threefish_folded_state"};
    append(cut, more_parallel_cuts);
  }
  formal::Proof arithmetic = is_serial ? serial_proof() : parallel_proof();
  add_constants(arithmetic, bits);
  arithmetic.parameters.emplace_back("Width", std::to_string(formal::parameter_of(hdl, "Width")));

  formal::ProofPlan plan = formal::folded_plan(hdl, cut);
  if (!is_serial) plan.not_attempted = {{"inverse", "this core only encrypts"}};
  if (is_serial || bits == 256) {
    plan.proofs.push_back(arithmetic);
  } else {
    plan.not_attempted.insert(plan.not_attempted.begin(),
                              {"definition", "the solver is too slow on so many MIXes at once"});
  }
  return plan;
}

formal::ProofPlan plan_proofs(const HdlDesign& hdl) {
  if (hdl.top == "rf_threefish_folded") {
    return folded_plan(hdl, formal::parameter_of(hdl, "BlockBits"), {});
  }
  return {{formal::control(hdl, formal::wide_cipher_flow(), wide_arithmetic(), {formal::marks}),
           round_proof(formal::parameter_of(hdl, "BlockBits"), formal::parameter_of(hdl, "Unroll"),
                       formal::parameter_of(hdl, "BothDirections"))}};
}

}  // namespace roundfold::threefish
