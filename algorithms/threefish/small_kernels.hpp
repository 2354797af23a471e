// The parts of Threefish's 8-bit folders that Skein's have too.
#pragma once

#include "algorithms/common/avr_folder.hpp"
#include "algorithms/common/mcs51_folder.hpp"

namespace roundfold::threefish {

std::string avr_definitions(const mcu::avr::Folder& folder);

// The portable C of Threefish or Skein, with the size in each file's name.
void add_sized_c(mcu::avr::Folder& folder, const std::string& family, const Strings& endings);

void add_to(mcu::avr::Folder& folder);

// Encryption alone, if the kernel is in C. Returns what that needs of the compiler.
mcu::mcs51::Flags add_to(mcu::mcs51::Folder& folder);

}  // namespace roundfold::threefish
