// Carries out a proof: Yosys makes the circuit, yosys-smtbmc and z3 do the induction, and where
// that fails a search from reset looks for a counterexample.
#pragma once

#include <chrono>

#include "support/cache.hpp"
#include "verif/formal/proofs.hpp"

namespace roundfold::formal {

struct Prover {
  const Cache& cache;
  const Tool& yosys;
  const Tool& z3;
  std::chrono::seconds time_limit;  // for each run of a tool

  // An element of `proofs` in the command's JSON, which docs/reference/prove.md describes.
  [[nodiscard]] Json prove(const HdlDesign& rtl, const Proof& proof) const;
};

}  // namespace roundfold::formal
