#include "algorithms/common/avr_folder.hpp"
#include "algorithms/common/mcs51_folder.hpp"
#include "algorithms/hpc/record.hpp"
#include "sw/generators/mcs51/hpc.hpp"

namespace roundfold::hpc {
namespace {

mcu::Files avr_files(const mcu::Kernel& kernel) {
  mcu::avr::Folder folder(kernel);
  const std::string revision = kernel.revision == "1998" ? mcu::avr::define("RF_HPC_1998") : "";
  folder.copy("mcu/rf_hpc128.h");
  if (kernel.is_in_c()) {
    folder.copy("mcu/rf_hpc128_parts.h");
    folder.copy("mcu/rf_hpc128_key.c", revision);
    folder.copy("mcu/rf_hpc128_encrypt.c");
    folder.copy("mcu/rf_hpc128_decrypt.c");
  } else {
    folder.copy("avr/rf_hpc128_words.inc");
    folder.copy("avr/rf_hpc128_steps.inc");
    folder.copy("avr/rf_hpc128_key.S", revision);
    folder.copy("avr/rf_hpc128.S", folder.size_definition());
  }
  return folder.finish();
}

mcu::Files mcs51_files(const mcu::Kernel& kernel) {
  using enum generators::mcs51::HpcSchedule;
  mcu::mcs51::Folder folder(kernel);
  const bool is_of_1998 = kernel.revision == "1998";
  folder.add_copies("mcs51", {"rf51_hpc128.h"});
  if (!kernel.is_in_c()) {
    folder.add_generated(
        generators::mcs51::hpc_sources(folder.variant(), is_of_1998 ? of_1998 : of_1999));
    return folder.finish();
  }
  folder.add_portable({"rf_hpc128.h", "rf_hpc128_parts.h", "rf_hpc128_key.c", "rf_hpc128_encrypt.c",
                       "rf_hpc128_decrypt.c"});
  folder.add_copies("mcs51/adaptors", {"rf51_hpc128.c", "rf51_hpc128_decrypt.c"});
  // The library multiplies 64-bit words. The compiler's temporaries overflow direct RAM and cannot
  // go to external RAM, so they go on the stack.
  return folder.finish({.definitions = is_of_1998 ? " -DRF_HPC_1998" : "",
                        .libraries = " -lliblonglong",
                        .memory = " --stack-auto"});
}

std::vector<mcu::Kernel> kernels_of(const std::string& revision, const std::string& answer) {
  auto kernels = mcu::avr::variants_of({.target = "avr",
                                        .revision = revision,
                                        .prefix = "rf_hpc128",
                                        .make_files = avr_files,
                                        .example_answer = answer},
                                       {{"fast", 112}, {"small", 112}, {"c", 156}});
  append(kernels, mcu::mcs51::variants_of({.target = "mcs51",
                                           .revision = revision,
                                           .prefix = "rf51_hpc128",
                                           .make_files = mcs51_files,
                                           .has_slow_keys = true,
                                           .tweak_name = "spice"}));
  return kernels;
}

}  // namespace

// The examples' answers are the reference's.
std::vector<mcu::Kernel> small_kernels() {
  auto kernels = kernels_of("1999", "7f9c8a32a8c94c45582e6dd2637c3837");
  append(kernels, kernels_of("1998", "8b0e962b3e3b0079d5973a67b23418cc"));
  return kernels;
}

}  // namespace roundfold::hpc
