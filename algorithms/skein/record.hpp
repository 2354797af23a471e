// Skein's records, and the parts that its other files give them.
#pragma once

#include "verif/record/design.hpp"

namespace roundfold::skein {

std::vector<Algorithm> records();

const Hardware& cores();
formal::ProofPlan plan_proofs(const HdlDesign& hdl);
CpuKernels cpu_kernels(std::size_t state_bits);
Tracer tracer(std::size_t state_bits);
std::shared_ptr<const FileCommands> file_commands();

// None, for a size that has no 8-bit kernels.
std::vector<mcu::Kernel> small_kernels(std::size_t bits);

}  // namespace roundfold::skein
