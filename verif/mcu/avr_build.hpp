// How an AVR kernel's folder is compiled, by its Makefile and for the simulator alike.
#pragma once

#include "support/text.hpp"
#include "verif/record/small_kernel.hpp"

namespace roundfold::mcu::avr {

inline constexpr const char* usual_device = "atmega1284p";

// Apart from the device.
inline Strings compiler_flags() {
  return {"-std=c99", "-Os", "-Wall", "-Wextra", "-ffunction-sections", "-fdata-sections"};
}

// Those that are compiled, less the example.
inline Strings sources_in(const Files& files) {
  Strings sources;
  for (const auto& [name, content] : files) {
    if (name != "example.c" && (name.ends_with(".c") || name.ends_with(".S"))) {
      sources.push_back(name);
    }
  }
  return sources;
}

}  // namespace roundfold::mcu::avr
