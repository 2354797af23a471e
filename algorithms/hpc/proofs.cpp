// What `prove` proves of HPC's cores.
#include "algorithms/hpc/record.hpp"

namespace roundfold::hpc {
namespace {

formal::ProofPlan wide_plan(const HdlDesign& hdl) {
  Strings cut = {formal::parameter_of(hdl, "BlockBits") == 128 ? "rf_hpc_medium" : "rf_hpc_long"};
  if (formal::parameter_of(hdl, "HostKeys") == 0) cut.emplace_back("rf_hpc_engine");
  const Strings abstractions = {
      formal::marks,
      "A block is followed between the additions of table words at its entry and exit.",
      "For refusal, the core's own verdict on a key or table is taken as right."};
  return {{formal::control(hdl, formal::wide_cipher_flow(), cut, abstractions)}};
}

formal::ProofPlan microcoded_plan(const HdlDesign& hdl) {
  const std::string reason = "it rests on the microcode, whose loops depend on data";
  const Strings any_program = {"The proof holds for any program, and the cover runs a random one."};
  return {{formal::control(hdl, {}, {"rf_hpc_any_program", "rf_hpc_shifter"}, any_program)},
          {{"order", reason}, {"latency", reason}, {"refusal", reason}}};
}

}  // namespace

formal::ProofPlan plan_proofs(const HdlDesign& hdl) {
  return hdl.top == "rf_hpc" ? wide_plan(hdl) : microcoded_plan(hdl);
}

}  // namespace roundfold::hpc
