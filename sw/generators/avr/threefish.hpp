// The generators of Threefish for the AVR. Their text needs the macros of sw/avr/rf_threefish.inc.
#pragma once

#include <string>

#include "sw/generators/threefish_constants.hpp"

namespace roundfold::generators::avr {

std::string threefish256_fast(const ThreefishConstants& constants);
std::string threefish256_balanced(const ThreefishConstants& constants);
std::string threefish512_fast(const ThreefishConstants& constants);

// What sw/avr/rf_threefish_small.S reads.
std::string threefish_small_tables(const ThreefishConstants& constants);

}  // namespace roundfold::generators::avr
