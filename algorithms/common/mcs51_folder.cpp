#include "algorithms/common/mcs51_folder.hpp"

#include "support/locations.hpp"
#include "support/template.hpp"

namespace roundfold::mcu::mcs51 {

std::vector<Kernel> variants_of(Kernel kernel) {
  std::vector<Kernel> kernels;
  for (const char* variant : {"fast", "small", "c"}) {
    kernel.variant = variant;
    kernels.push_back(kernel);
  }
  return kernels;
}

std::string Folder::bits() const { return std::to_string(8 * kernel_.algorithm->block_bytes); }

generators::mcs51::Variant Folder::variant() const {
  using enum generators::mcs51::Variant;
  return kernel_.variant == "fast" ? fast : small;
}

void Folder::add_copies(const std::string& folder, const Strings& names) {
  for (const auto& name : names) files_[name] = read_file(data_folder() / "sw" / folder / name);
}

void Folder::add_sized(const std::string& family, const Strings& endings) {
  for (const auto& ending : endings) {
    const char* folder = ending.ends_with(".c") ? "adaptors/" : "";
    files_[fmt::format("rf51_{}{}{}", family, bits(), ending)] = fill_template(
        fmt::format("sw/mcs51/{}rf51_{}{}.in", folder, family, ending), template_values());
  }
}

Files Folder::finish(const Flags& flags) {
  if (kernel_.is_in_c()) add_portable({"rf_words.h"});
  Strings sources;
  for (const auto& [name, content] : files_) {
    if (!name.ends_with(".h")) sources.push_back(name);
  }
  Json values = template_values();
  values["sources"] = join(sources, " \\\n  ");
  values["defines"] = flags.definitions;
  values["sdcc_libraries"] = flags.libraries;
  // The portable C's locals need external RAM.
  values["model"] = kernel_.is_in_c() ? "--model-large" + flags.memory : "--model-small";
  files_["Makefile"] = fill_template("sw/mcs51/Makefile.in", values);
  files_["example.c"] =
      fill_template("sw/mcs51/examples/" + kernel_.algorithm->family + ".c.in", values);
  return files_;
}

Json Folder::template_values() const {
  const Algorithm& algorithm = *kernel_.algorithm;
  return {{"bits", bits()},
          {"bytes", algorithm.block_bytes},
          {"revision", replace_all(kernel_.revision, ".", "")},
          {"library", kernel_.prefix},
          {"title",
           fmt::format("{} ({}, revision {})", algorithm.name, kernel_.variant, kernel_.revision)}};
}

}  // namespace roundfold::mcu::mcs51
