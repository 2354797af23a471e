// What the records whose kernels are in libroundfold share.
#pragma once

#include "algorithms/common/library_calls.hpp"
#include "verif/record/cpu_kernels.hpp"

namespace roundfold {

// Lists the library's files whose names start with one of these, and those that all kernels use.
decltype(CpuKernels::sources) library_sources(Strings prefixes);

CipherCall keyed_call(LibraryCipher cipher, const KernelRequest& request, Tier tier);

decltype(CpuKernels::kernel) block_cipher_kernel(LibraryCipher cipher);

}  // namespace roundfold
