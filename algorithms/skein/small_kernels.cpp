#include "algorithms/threefish/small_kernels.hpp"

#include "algorithms/skein/record.hpp"

namespace roundfold::skein {
namespace {

mcu::Files avr_files(const mcu::Kernel& kernel) {
  mcu::avr::Folder folder(kernel);
  threefish::add_to(folder);
  folder.copy("mcu/" + folder.sized("skein", ".h"));
  if (kernel.is_in_c()) {
    threefish::add_sized_c(folder, "skein", {"_hash.c", "_mac.c"});
  } else {
    const std::string definitions = threefish::avr_definitions(folder) + folder.size_definition();
    folder.add(folder.sized("skein", ".S"), definitions + mcu::avr::source("avr/rf_skein.S"));
  }
  return folder.finish();
}

mcu::Files mcs51_files(const mcu::Kernel& kernel) {
  mcu::mcs51::Folder folder(kernel);
  const mcu::mcs51::Flags flags = threefish::add_to(folder);
  if (kernel.is_in_c()) {
    folder.add_portable({"rf_skein" + folder.bits() + ".h", "rf_skein_parts.h", "rf_skein_hash.c",
                         "rf_skein_mac.c"});
    folder.add_sized("skein", {".h", ".c", "_mac.c"});
  } else {
    folder.add_sized("skein", {".h", ".asm", "_mac.asm"});
  }
  return folder.finish(flags);
}

std::vector<mcu::Kernel> kernels_of(std::size_t bits, const mcu::avr::StackBytes& variants,
                                    const std::string& answer) {
  const std::string name = "skein" + std::to_string(bits);
  auto kernels = mcu::avr::variants_of({.target = "avr",
                                        .revision = "1.3",
                                        .prefix = "rf_" + name,
                                        .make_files = avr_files,
                                        .example_answer = answer},
                                       variants);
  append(kernels, mcu::mcs51::variants_of({.target = "mcs51",
                                           .revision = "1.3",
                                           .prefix = "rf51_" + name,
                                           .make_files = mcs51_files}));
  return kernels;
}

}  // namespace

// The examples' answers are published ones.
std::vector<mcu::Kernel> small_kernels(std::size_t bits) {
  if (bits == 256) {
    return kernels_of(bits, {{"fast", 204}, {"balanced", 500}, {"small", 196}, {"c", 364}},
                      "0b98dcd198ea0e50a7a244c444e25c23da30c10fc9a1f270a6637f1f34e67ed2");
  }
  if (bits != 512) return {};
  return kernels_of(bits, {{"fast", 332}, {"small", 324}, {"c", 596}},
                    "71b7bce6fe6452227b9ced6014249e5bf9a9754c3ad618ccc4e0aae16b316cc8"
                    "ca698d864307ed3e80b6ef1570812ac5272dc409b5a012df2a579102f340617a");
}

}  // namespace roundfold::skein
