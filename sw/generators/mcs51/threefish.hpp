// Threefish for the 8052 (Skein 1.3, section 3.3).
#pragma once

#include "sw/generators/mcs51/module.hpp"
#include "sw/generators/threefish_constants.hpp"

namespace roundfold::generators::mcs51 {

// Both variants have eight rounds in line. `fast` adds each subkey with code of its own, and
// `small` with one subroutine.
Sources threefish_sources(const ThreefishConstants& constants, Variant variant);

}  // namespace roundfold::generators::mcs51
