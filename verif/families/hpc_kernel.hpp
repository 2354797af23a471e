// HPC's CPU kernels, as its family offers them.
#pragma once

#include "verif/families/family.hpp"

namespace roundfold::hpc {

Kernel make_kernel(Tier tier, const Bytes& key, const Message& message, std::size_t block_bits,
                   const std::string& revision);

std::vector<fs::path> kernel_sources();

}  // namespace roundfold::hpc
