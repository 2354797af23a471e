// The 8052's kernels, and the folder of sources that each one is.
#pragma once

#include "verif/mcu/target.hpp"

namespace roundfold::mcu::mcs51 {

std::vector<KernelName> kernel_names();

// What the names in its header begin with, such as "rf51_skein256".
std::string prefix_of(const KernelName& kernel);

std::size_t block_bytes(const KernelName& kernel);

// Throws InputError if there is no such kernel.
Files kernel_files(const KernelName& kernel);

}  // namespace roundfold::mcu::mcs51
