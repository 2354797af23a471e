// What is to be proved about a core, and what each proof leaves out of the design.
#pragma once

#include <fmt/format.h>

#include <utility>

#include "support/hdl.hpp"
#include "support/text.hpp"

namespace roundfold::formal {

struct Property {
  std::string name;   // the checker has an output NAME_o, which must always be high
  std::string claim;  // {bound} stands for the checker's bound_o
};

// A checker is a module that instantiates part of the RTL. It lies in algorithms/FAMILY/checkers,
// or in verif/formal/properties if it knows no cipher.
struct Proof {
  std::string name;
  std::string checker;
  std::vector<std::pair<std::string, std::string>> parameters;
  std::vector<Property> properties;
  std::string cover;  // what it means that the checker's cover_o goes high
  Strings cut_modules{};
  Strings abstractions{};
  Strings only_files{};  // without their extension; if empty, all of the design's
};

struct ProofPlan {
  std::vector<Proof> proofs;
  std::vector<Property> not_attempted{};  // each with the reason in place of a claim
};

// The rest are what records build their plans from.

inline constexpr const char* marks =
    "For order, the rounds that were cut away pass four bits of each block on unchanged.";

// Throws InputError if there is none.
int parameter_of(const HdlDesign& hdl, const std::string& name);

// No checker has this output: it is made of the assertions in the RTL that the checker holds.
Property assertions();

// The handshakes of a top, by the checker TOP_checker. `flow` is one of the next two, or empty.
Proof control(const HdlDesign& hdl, const std::vector<Property>& flow, Strings cut_modules,
              Strings abstractions);
std::vector<Property> wide_cipher_flow();
std::vector<Property> wide_hash_flow();

ProofPlan folded_plan(const HdlDesign& hdl, const Strings& cut_modules);

// That each round equals its definition, and is undone by its inverse.
Proof rounds_proof(const std::string& checker);

// `unroll` is 0 for the full pipeline.
void add_layout(Proof& proof, int unroll, int both_directions);

// A Verilog literal with a byte for each entry, the first in bits 7:0.
template <typename Rows>
std::string table_literal(const Rows& rows) {
  std::string digits;
  for (const auto& row : rows) {
    for (const auto entry : row) digits.insert(0, fmt::format("{:02x}", entry));
  }
  return fmt::format("{}'h{}", 4 * digits.size(), digits);
}

}  // namespace roundfold::formal
