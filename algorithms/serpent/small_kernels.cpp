#include "algorithms/common/avr_folder.hpp"
#include "algorithms/common/mcs51_folder.hpp"
#include "algorithms/serpent/record.hpp"
#include "sw/generators/avr/serpent.hpp"
#include "sw/generators/mcs51/serpent.hpp"

namespace roundfold::serpent {
namespace {

mcu::Files avr_files(const mcu::Kernel& kernel) {
  mcu::avr::Folder folder(kernel);
  const bool is_small = kernel.variant == "small";
  folder.copy("mcu/rf_serpent.h", is_small ? mcu::avr::define("RF_SERPENT_LIVE_KEYS") : "");
  if (kernel.is_in_c()) {
    folder.copy("mcu/rf_serpent_parts.h");
    folder.copy("mcu/rf_serpent_encrypt.c");
    folder.copy("mcu/rf_serpent_decrypt.c");
  } else {
    folder.copy("avr/rf_serpent_keys.inc");
    folder.add("rf_serpent.S", mcu::avr::source("avr/rf_serpent_" + kernel.variant + ".S") +
                                   generators::avr::serpent_column_sboxes() +
                                   (is_small ? "" : generators::avr::serpent_fast()));
  }
  return folder.finish();
}

mcu::Files mcs51_files(const mcu::Kernel& kernel) {
  namespace generate = generators::mcs51;
  mcu::mcs51::Folder folder(kernel);
  folder.add_copies("mcs51", {"rf51_serpent.h"});
  if (kernel.is_in_c()) {
    folder.add_portable(
        {"rf_serpent.h", "rf_serpent_parts.h", "rf_serpent_encrypt.c", "rf_serpent_decrypt.c"});
    folder.add_copies("mcs51/adaptors", {"rf51_serpent.c", "rf51_serpent_decrypt.c"});
  } else {
    folder.add_copies("mcs51", {"rf51_serpent_pad_key.asm"});
    folder.add_generated(kernel.variant == "fast" ? generate::fast_serpent_sources()
                                                  : generate::small_serpent_sources());
  }
  return folder.finish();
}

}  // namespace

std::vector<mcu::Kernel> small_kernels() {
  constexpr const char* published_answer = "264e5481eff42a4606abda06c0bfda3d";
  auto kernels = mcu::avr::variants_of({.target = "avr",
                                        .revision = "1",
                                        .prefix = "rf_serpent",
                                        .make_files = avr_files,
                                        .example_answer = published_answer},
                                       {{"fast", 72}, {"small", 76}, {"c", 140}});
  append(kernels, mcu::mcs51::variants_of({.target = "mcs51",
                                           .revision = "1",
                                           .prefix = "rf51_serpent",
                                           .make_files = mcs51_files}));
  return kernels;
}

}  // namespace roundfold::serpent
