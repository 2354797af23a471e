#include "verif/formal/proofs.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace roundfold::formal {
namespace {

constexpr const char* counted_beats =
    "Order is a count of beats, with one block in the core at a time; no data is followed.";

bool shows_working_state(const HdlDesign& hdl) {
  const auto has = [&](const std::string& name, int value) {
    return std::ranges::count(hdl.parameters, std::pair{name, value}) > 0;
  };
  return has("MaskOutput", 0) && !has("Mac", 1);
}

std::vector<Property> folded_flow() {
  return {{"order", "no result is lost, repeated or reordered, and each has all its beats"},
          {"latency", "while a result is due, its next beat comes within {bound} clocks"}};
}

}  // namespace

int parameter_of(const HdlDesign& hdl, const std::string& name) {
  for (const auto& [candidate, value] : hdl.parameters) {
    if (candidate == name) return value;
  }
  throw InputError(fmt::format("{} has no parameter {}", hdl.top, name));
}

Property assertions() { return {"assertions", "every assertion beside the logic holds"}; }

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
  proof.properties.push_back(assertions());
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

Proof rounds_proof(const std::string& checker) {
  return {.name = "rounds",
          .checker = checker,
          .parameters = {},
          .properties = {{"definition", "each round equals its definition"},
                         {"inverse", "each round is undone by its inverse"}},
          .cover = "a round changes its block"};
}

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

ProofPlan folded_plan(const HdlDesign& hdl, const Strings& cut_modules) {
  const std::string reason = "a folded core spreads a round over many clocks";
  return {{control(hdl, folded_flow(), cut_modules, {counted_beats})},
          {{"definition", reason}, {"inverse", reason}}};
}

}  // namespace roundfold::formal
