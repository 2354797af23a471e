#include "verif/mcu/mcs51_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/locations.hpp"
#include "sw/generators/mcs51/hpc.hpp"
#include "sw/generators/mcs51/serpent.hpp"
#include "sw/generators/mcs51/threefish.hpp"

namespace roundfold::mcu::mcs51 {
namespace {

namespace generate = generators::mcs51;

// "threefish", "skein", "serpent" or "hpc".
std::string family_of(const KernelName& kernel) {
  return std::string(split(kernel.algorithm, '-').front());
}

class Folder {
 public:
  explicit Folder(const KernelName& kernel)
      : kernel_(kernel),
        bits_(std::to_string(8 * block_bytes(kernel))),
        in_c_(kernel.variant == "c"),
        variant_(kernel.variant == "fast" ? generate::Variant::fast : generate::Variant::small) {
    const std::string family = family_of(kernel);
    if (family == "threefish") add_threefish();
    if (family == "skein") add_skein();
    if (family == "serpent") add_serpent();
    if (family == "hpc") add_hpc();
    if (in_c_) add_portable({"rf_words.h"});
    add_makefile();
    files_["example.c"] = filled_in("examples/" + family + ".c.in");
  }

  [[nodiscard]] const Files& files() const { return files_; }

 private:
  void add_threefish() {
    const bool of_2008 = kernel_.revision == "1.1";
    if (family_of(kernel_) == "threefish" || !in_c_) add_sized("threefish", {".h"});
    if (!in_c_) {
      using generators::ThreefishVersion;
      const auto version = of_2008 ? ThreefishVersion::v1_1 : ThreefishVersion::v1_3;
      const auto constants = generators::threefish_constants(block_bytes(kernel_) / 8, version);
      return files_.merge(generate::threefish_sources(constants, variant_));
    }
    add_portable({"rf_threefish" + bits_ + ".h", "rf_threefish_parts.h", "rf_threefish_key.c",
                  "rf_threefish_encrypt.c"});
    defines_ = " -DRF_STATE_BITS=" + bits_ + (of_2008 ? " -DRF_THREEFISH_1_1" : "");
    if (family_of(kernel_) != "threefish") return;
    add_portable({"rf_threefish_decrypt.c"});
    add_sized("threefish", {".c", "_decrypt.c"});
  }

  void add_skein() {
    add_threefish();
    add_sized("skein", {".h"});
    if (!in_c_) return add_sized("skein", {".asm", "_mac.asm"});
    add_portable(
        {"rf_skein" + bits_ + ".h", "rf_skein_parts.h", "rf_skein_hash.c", "rf_skein_mac.c"});
    add_sized("skein", {".c", "_mac.c"});
  }

  void add_serpent() {
    add_copies("mcs51", {"rf51_serpent.h"});
    if (!in_c_) {
      add_copies("mcs51", {"rf51_serpent_pad_key.asm"});
      const bool fast = variant_ == generate::Variant::fast;
      return files_.merge(fast ? generate::fast_serpent_sources()
                               : generate::small_serpent_sources());
    }
    add_portable(
        {"rf_serpent.h", "rf_serpent_parts.h", "rf_serpent_encrypt.c", "rf_serpent_decrypt.c"});
    add_copies("mcs51/adaptors", {"rf51_serpent.c", "rf51_serpent_decrypt.c"});
  }

  void add_hpc() {
    const bool of_1998 = kernel_.revision == "1998";
    add_copies("mcs51", {"rf51_hpc128.h"});
    if (!in_c_) {
      using generate::HpcSchedule;
      const auto schedule = of_1998 ? HpcSchedule::of_1998 : HpcSchedule::of_1999;
      return files_.merge(generate::hpc_sources(variant_, schedule));
    }
    add_portable({"rf_hpc128.h", "rf_hpc128_parts.h", "rf_hpc128_key.c", "rf_hpc128_encrypt.c",
                  "rf_hpc128_decrypt.c"});
    add_copies("mcs51/adaptors", {"rf51_hpc128.c", "rf51_hpc128_decrypt.c"});
    if (of_1998) defines_ = " -DRF_HPC_1998";
    sdcc_libraries_ = " -lliblonglong";  // for a product of 64-bit words
  }

  void add_makefile() {
    Strings sources;
    for (const auto& [name, content] : files_) {
      if (!name.ends_with(".h")) sources.push_back(name);
    }
    std::string text = filled_in("Makefile.in");
    text = replace_all(text, "@SOURCES@", join(sources, " \\\n  "));
    text = replace_all(text, "@DEFINES@", defines_);
    text = replace_all(text, "@SDCC_LIBRARIES@", sdcc_libraries_);
    files_["Makefile"] = replace_all(text, "@MODEL@", memory_model());
  }

  // The portable C's locals need external RAM. The compiler's own temporaries cannot go there, and
  // for HPC they overflow direct RAM too, so they go on the stack.
  [[nodiscard]] std::string memory_model() const {
    if (!in_c_) return "--model-small";
    return kernel_.algorithm == "hpc" ? "--model-large --stack-auto" : "--model-large";
  }

  void add_copies(const std::string& folder, const Strings& names) {
    for (const auto& name : names) files_[name] = read_file(data_folder() / "sw" / folder / name);
  }

  void add_portable(const Strings& names) { add_copies("mcu", names); }

  // rf51_skein_mac.asm.in becomes rf51_skein256_mac.asm.
  void add_sized(const std::string& family, const Strings& endings) {
    for (const auto& ending : endings) {
      const char* folder = ending.ends_with(".c") ? "adaptors/" : "";
      files_[fmt::format("rf51_{}{}{}", family, bits_, ending)] =
          filled_in(fmt::format("{}rf51_{}{}.in", folder, family, ending));
    }
  }

  [[nodiscard]] std::string filled_in(const std::string& name) const {
    const std::map<std::string, std::string> values{
        {"@BITS@", bits_},
        {"@BYTES@", std::to_string(block_bytes(kernel_))},
        {"@REVISION@", replace_all(kernel_.revision, ".", "")},
        {"@LIBRARY@", prefix_of(kernel_)},
        {"@TITLE@", fmt::format("{} ({}, revision {})", kernel_.algorithm, kernel_.variant,
                                kernel_.revision)}};
    std::string text = read_file(data_folder() / "sw/mcs51" / name);
    for (const auto& [marker, value] : values) text = replace_all(text, marker, value);
    return text;
  }

  const KernelName& kernel_;
  std::string bits_;
  bool in_c_;
  generate::Variant variant_;
  std::string defines_;
  std::string sdcc_libraries_;
  Files files_;
};

}  // namespace

std::vector<KernelName> kernel_names() {
  const std::vector<std::pair<std::string, std::string>> revisions{
      {"threefish-256", "1.3"}, {"threefish-256", "1.1"}, {"threefish-512", "1.3"},
      {"skein-256", "1.3"},     {"skein-512", "1.3"},     {"serpent", "1"},
      {"hpc", "1999"},          {"hpc", "1998"}};
  std::vector<KernelName> kernels;
  for (const auto& [algorithm, revision] : revisions) {
    for (const char* variant : {"fast", "small", "c"})
      kernels.push_back({algorithm, variant, revision});
  }
  return kernels;
}

std::string prefix_of(const KernelName& kernel) {
  return "rf51_" + (kernel.algorithm == "hpc" ? "hpc128" : replace_all(kernel.algorithm, "-", ""));
}

std::size_t block_bytes(const KernelName& kernel) {
  if (kernel.algorithm.ends_with("-256")) return 32;
  return kernel.algorithm.ends_with("-512") ? 64 : 16;
}

Files kernel_files(const KernelName& kernel) {
  const auto is_it = [&](const KernelName& known) {
    return known.algorithm == kernel.algorithm && known.variant == kernel.variant &&
           known.revision == kernel.revision;
  };
  if (std::ranges::none_of(kernel_names(), is_it)) {
    throw InputError(fmt::format("mcs51:{} has no {} of revision {}", kernel.variant,
                                 kernel.algorithm, kernel.revision));
  }
  return Folder(kernel).files();
}

}  // namespace roundfold::mcu::mcs51
