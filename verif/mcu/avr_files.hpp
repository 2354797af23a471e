// The AVR kernels, and the folder of sources that each one is.
#pragma once

#include "verif/mcu/target.hpp"

namespace roundfold::mcu::avr {

inline constexpr const char* usual_device = "atmega1284p";

enum class Family { threefish, skein, serpent, hpc };

struct Algorithm {
  std::string name;
  Family family;
  std::string prefix;  // of its header and its functions
  std::size_t block_bytes;
  std::size_t tweak_bytes;
};

// Throws InputError unless the kernel is one of `kernel_names`.
const Algorithm& algorithm_of(const KernelName& kernel);

std::vector<KernelName> kernel_names();
Files kernel_files(const KernelName& kernel);

// The deepest stack of a folder's example, rounded up. A test measures it in the simulator.
int example_stack_bytes(const KernelName& kernel);

// What the Makefile gives to avr-gcc, apart from the device.
const Strings& compiler_flags();

// Those that are compiled, less the example.
Strings sources_in(const Files& files);

}  // namespace roundfold::mcu::avr
