// Skein's kernels, and its reference in the same modes.
#pragma once

#include "verif/families/family.hpp"

namespace roundfold::skein {

Kernel make_kernel(const KernelRequest& request, Tier tier);
Kernel make_reference_kernel(const KernelRequest& request);

// Throws CheckFailure unless the tier's lanes give the same digest as its lone stream.
Bytes hash_on_cpu(const std::string& algorithm, const HashInput& input, const std::string& revision,
                  Tier tier);

}  // namespace roundfold::skein
