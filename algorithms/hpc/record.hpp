// The Hasty Pudding Cipher's record, and the parts that its other files give it.
#pragma once

#include "verif/record/design.hpp"

namespace roundfold::hpc {

std::vector<Algorithm> records();

const Hardware& cores();
formal::ProofPlan plan_proofs(const HdlDesign& hdl);
std::vector<mcu::Kernel> small_kernels();
std::shared_ptr<const FileCommands> file_commands();

inline std::size_t block_bits_of(const Message& message) {
  return message.bits.value_or(8 * message.data.size());
}

}  // namespace roundfold::hpc
