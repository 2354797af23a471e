// What the families' CPU kernels share.
#pragma once

#include "verif/families/family.hpp"

namespace roundfold {

// The library's files whose names start with one of these, and those that all kernels use.
std::vector<fs::path> library_sources(Strings prefixes);

// For Serpent and Threefish.
Kernel block_cipher_kernel(const std::string& family, const KernelRequest& request, Tier tier);

}  // namespace roundfold
