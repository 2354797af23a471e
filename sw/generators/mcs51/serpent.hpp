// Serpent for the 8052, in the bitslice form, a column of four bytes at a time. Both variants need
// sw/mcs51/rf51_serpent_pad_key.asm.
#pragma once

#include "sw/generators/mcs51/module.hpp"

namespace roundfold::generators::mcs51 {

// Eight rounds in line, with the subkeys stored in external RAM.
Sources fast_serpent_sources();

// One round, with the subkeys made anew for every block.
Sources small_serpent_sources();

}  // namespace roundfold::generators::mcs51
