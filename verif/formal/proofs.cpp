#include "verif/formal/proofs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/reference/serpent.hpp"
#include "models/reference/threefish.hpp"
#include "support/error.hpp"

namespace roundfold::formal {
namespace {

constexpr const char* marks =
    "For order, the rounds that were cut away pass four bits of each block on unchanged.";
constexpr const char* counted_beats =
    "Order is a count of beats, with one block in the core at a time; no data is followed.";

int parameter(const HdlDesign& hdl, const std::string& name) {
  for (const auto& [candidate, value] : hdl.parameters) {
    if (candidate == name) return value;
  }
  throw InputError(fmt::format("{} has no parameter {}", hdl.top, name));
}

bool shows_working_state(const HdlDesign& hdl) {
  const auto has = [&](const std::string& name, int value) {
    return std::ranges::count(hdl.parameters, std::pair{name, value}) > 0;
  };
  return has("MaskOutput", 0) && !has("Mac", 1);
}

Proof control(const HdlDesign& hdl, const std::vector<Property>& flow, Strings cut_modules,
              Strings abstractions) {
  Proof proof{.name = "control",
              .checker = hdl.top + "_checker",
              .parameters = {},
              .properties = {{"stall", "a stalled output holds still"}},
              .cover = "the last beat of a result leaves after a stall",
              .cut_modules = std::move(cut_modules),
              .abstractions = std::move(abstractions)};
  proof.properties.insert(proof.properties.end(), flow.begin(), flow.end());
  if (!flow.empty()) {
    proof.properties.push_back(
        {"refusal", "illegal input gets zeros with out_error_o, and legal input no error"});
  }
  if (!shows_working_state(hdl)) {
    proof.properties.push_back(
        {"secrecy", "between results, out_data_o is zero or stays as it is"});
  }
  for (const auto& [name, value] : hdl.parameters) {
    proof.parameters.emplace_back(name, std::to_string(value));
  }
  return proof;
}

std::vector<Property> wide_cipher_flow() {
  return {{"order", "no block is lost, repeated or reordered"},
          {"latency", "a result comes {bound} clocks after its block, not counting stalls"}};
}

std::vector<Property> wide_hash_flow() {
  return {{"order", "no block or digest is lost, repeated or reordered within its stream"},
          {"latency", "a digest comes {bound} clocks after the last block, not counting stalls"}};
}

std::vector<Property> folded_flow() {
  return {{"order", "no result is lost, repeated or reordered, and each has all its beats"},
          {"latency", "while a result is due, its next beat comes within {bound} clocks"}};
}

Proof rounds(const std::string& checker) {
  return {.name = "rounds",
          .checker = checker,
          .parameters = {},
          .properties = {{"definition", "each round equals its definition"},
                         {"inverse", "each round is undone by its inverse"}},
          .cover = "a round changes its block"};
}

// A Verilog literal with a byte for each entry, the first in bits 7:0.
template <typename Rows>
std::string table_literal(const Rows& rows) {
  std::string digits;
  for (const auto& row : rows) {
    for (const auto entry : row) digits.insert(0, fmt::format("{:02x}", entry));
  }
  return fmt::format("{}'h{}", 4 * digits.size(), digits);
}

// The constants come from the reference model, so that an error in the RTL's own cannot cancel out.
template <std::size_t Words>
void add_threefish_constants(Proof& proof) {
  using Constants = threefish::Constants<Words>;
  proof.parameters.emplace_back("Words", std::to_string(Words));
  proof.parameters.emplace_back("Rotations", table_literal(Constants::rotations_1_3));
  const std::array<std::array<std::size_t, Words>, 1> permutation{Constants::permutation};
  proof.parameters.emplace_back("Permutation", table_literal(permutation));
}

// `unroll` is 0 for the full pipeline.
void add_layout(Proof& proof, int unroll, int both_directions) {
  proof.parameters.emplace_back("Stride", std::to_string(unroll == 0 ? 8 : unroll));
  proof.parameters.emplace_back("BothDirections", std::to_string(both_directions));
  proof.abstractions.emplace_back(
      "The round's module is proved alone, without the key schedule or the core's wiring.");
  if (unroll == 0) {
    proof.abstractions.emplace_back("Rounds 0 to 7 stand for the later ones, which repeat them.");
  }
  if (both_directions == 0) {
    proof.abstractions.emplace_back("The inverse is that of the same core with direction=both.");
  }
}

Proof threefish_rounds(int bits, int unroll, int both_directions) {
  Proof proof = rounds("rf_threefish_round_checker");
  proof.only_files = {"rf_threefish_pkg", "rf_threefish_round"};
  if (bits == 256) add_threefish_constants<4>(proof);
  if (bits == 512) add_threefish_constants<8>(proof);
  if (bits == 1024) add_threefish_constants<16>(proof);
  add_layout(proof, unroll, both_directions);
  return proof;
}

// In two halves, because the solver is slow to see through both at once.
Proof serpent_sboxes(int unroll, int both_directions) {
  Proof proof{.name = "sboxes",
              .checker = "rf_serpent_sbox_checker",
              .parameters = {{"Sboxes", table_literal(serpent::sboxes)}},
              .properties = {{"sbox", "each round's S-box equals its table"},
                             {"sbox_inverse", "each round's S-box is undone by its inverse"}},
              .cover = "an S-box changes its block",
              .only_files = {"rf_serpent_pkg", "rf_serpent_sboxes", "rf_serpent_round"}};
  add_layout(proof, unroll, both_directions);
  return proof;
}

Proof serpent_rounds(int unroll, int both_directions) {
  Proof proof = rounds("rf_serpent_round_checker");
  for (Property& property : proof.properties) property.claim.insert(0, "beyond its S-box, ");
  proof.only_files = {"rf_serpent_pkg", "rf_serpent_round"};
  proof.cut_modules = {"rf_serpent_sboxes"};
  add_layout(proof, unroll, both_directions);
  return proof;
}

Strings threefish_arithmetic() {
  return {"rf_threefish_round", "rf_threefish_inject", "rf_threefish_window"};
}

ProofPlan wide_threefish(const HdlDesign& hdl) {
  return {{control(hdl, wide_cipher_flow(), threefish_arithmetic(), {marks}),
           threefish_rounds(parameter(hdl, "BlockBits"), parameter(hdl, "Unroll"),
                            parameter(hdl, "BothDirections"))}};
}

ProofPlan wide_skein(const HdlDesign& hdl) {
  const Strings followed = {
      "For order, four bits of each block are followed as far as its feed-forward; a digest is "
      "known by its stream and its clock."};
  return {{control(hdl, wide_hash_flow(), threefish_arithmetic(), followed),
           threefish_rounds(parameter(hdl, "StateBits"), parameter(hdl, "Unroll"), 0)}};
}

ProofPlan wide_serpent(const HdlDesign& hdl) {
  const Strings arithmetic = {"rf_serpent_round", "rf_serpent_sboxes", "rf_serpent_prekeys"};
  const int unroll = parameter(hdl, "Unroll");
  const int both_directions = parameter(hdl, "BothDirections");
  return {{control(hdl, wide_cipher_flow(), arithmetic, {marks}),
           serpent_sboxes(unroll, both_directions), serpent_rounds(unroll, both_directions)}};
}

ProofPlan wide_hpc(const HdlDesign& hdl) {
  Strings cut = {parameter(hdl, "BlockBits") == 128 ? "rf_hpc_medium" : "rf_hpc_long"};
  if (parameter(hdl, "HostKeys") == 0) cut.emplace_back("rf_hpc_engine");
  const Strings abstractions = {
      marks, "A block is followed between the additions of table words at its entry and exit.",
      "For refusal, the core's own verdict on a key or table is taken as right."};
  return {{control(hdl, wide_cipher_flow(), cut, abstractions)}};
}

ProofPlan microcoded_hpc(const HdlDesign& hdl) {
  const std::string reason = "it rests on the microcode, whose loops depend on data";
  const Strings any_program = {"The proof holds for any program, and the cover runs a random one."};
  return {{control(hdl, {}, {"rf_hpc_any_program", "rf_hpc_shifter"}, any_program)},
          {{"order", reason}, {"latency", reason}, {"refusal", reason}}};
}

Strings folded_arithmetic(const HdlDesign& hdl) {
  if (parameter(hdl, "AllMixes") == 0) return {"rf_threefish_folded_datapath"};
  Strings modules{"rf_threefish_folded_keys", "rf_threefish_folded_state"};
  if (hdl.top == "rf_skein_folded") modules.emplace_back("rf_threefish_folded_chaining");
  return modules;
}

ProofPlan folded(const HdlDesign& hdl, const Strings& cut_modules) {
  const std::string reason = "a folded core spreads a round over many clocks";
  return {{control(hdl, folded_flow(), cut_modules, {counted_beats})},
          {{"definition", reason}, {"inverse", reason}}};
}

}  // namespace

ProofPlan plan_proofs(const HdlDesign& hdl) {
  if (hdl.top == "rf_threefish") return wide_threefish(hdl);
  if (hdl.top == "rf_skein") return wide_skein(hdl);
  if (hdl.top == "rf_serpent") return wide_serpent(hdl);
  if (hdl.top == "rf_hpc") return wide_hpc(hdl);
  if (hdl.top == "rf_hpc_any") return microcoded_hpc(hdl);
  if (hdl.top == "rf_threefish_folded" || hdl.top == "rf_skein_folded") {
    return folded(hdl, folded_arithmetic(hdl));
  }
  if (hdl.top == "rf_serpent_folded") return folded(hdl, {"rf_serpent_sboxes"});
  throw InputError("there are no proofs for " + hdl.top);
}

}  // namespace roundfold::formal
