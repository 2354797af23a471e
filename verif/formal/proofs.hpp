// What is to be proved about each kind of core, and what each proof leaves out of the design.
#pragma once

#include <utility>

#include "support/hdl.hpp"
#include "support/text.hpp"

namespace roundfold::formal {

struct Property {
  std::string name;   // the checker has an output NAME_o, which must always be high
  std::string claim;  // {bound} stands for the checker's bound_o
};

// A checker is a module in verif/formal/properties that instantiates part of the RTL.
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

// Throws InputError for a top that has no checker.
ProofPlan plan_proofs(const HdlDesign& hdl);

}  // namespace roundfold::formal
