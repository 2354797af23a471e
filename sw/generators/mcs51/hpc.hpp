// The Hasty Pudding Cipher with blocks of 128 bits, for the 8052.
#pragma once

#include "sw/generators/mcs51/module.hpp"

namespace roundfold::generators::mcs51 {

// They differ in one step of the key expansion.
enum class HpcSchedule { of_1999, of_1998 };

// The variants share their key expansion, which would be too slow if it were any smaller.
Sources hpc_sources(Variant variant, HpcSchedule schedule);

// The module `rf51_hpc128_set_key`.
Listing hpc_key_expansion(HpcSchedule schedule);

}  // namespace roundfold::generators::mcs51
