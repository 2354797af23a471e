#include "algorithms/common/avr_folder.hpp"

#include <fmt/ranges.h>

#include "support/locations.hpp"
#include "support/template.hpp"
#include "verif/mcu/avr_build.hpp"

namespace roundfold::mcu::avr {
namespace {

std::string initializer_of(const Bytes& bytes) {
  constexpr std::size_t bytes_a_line = 16;
  Strings lines;
  for (std::size_t start = 0; start < bytes.size(); start += bytes_a_line) {
    const auto line = std::span(bytes).subspan(start, bytes_a_line);
    lines.push_back(fmt::format("    {:#04x},", fmt::join(line, ", ")));
  }
  return join(lines, "\n");
}

}  // namespace

std::string source(const std::string& path) { return read_file(data_folder() / "sw" / path); }

std::string define(const std::string& name, std::size_t value) {
  return fmt::format("#define {} {}\n", name, value);
}

std::vector<Kernel> variants_of(Kernel kernel, const StackBytes& variants) {
  std::vector<Kernel> kernels;
  for (const auto& [variant, stack_bytes] : variants) {
    kernel.variant = variant;
    kernel.example_stack_bytes = stack_bytes;
    kernels.push_back(kernel);
  }
  return kernels;
}

Folder::Folder(const Kernel& kernel) : kernel_(kernel) {
  copy(kernel.is_in_c() ? "mcu/rf_words.h" : "avr/rf_avr.inc");
}

std::string Folder::sized(const std::string& family, const std::string& ending) const {
  return fmt::format("rf_{}{}{}", family, bits(), ending);
}

std::string Folder::size_definition() const {
  return kernel_.variant == "small" ? define("RF_SMALL") : "";
}

void Folder::copy(const std::string& path, const std::string& definitions) {
  add(fs::path(path).filename(), definitions + source(path));
}

Files Folder::finish() {
  const Algorithm& algorithm = *kernel_.algorithm;
  const Json values{{"title", fmt::format("{} ({}, revision {})", algorithm.name, kernel_.variant,
                                          kernel_.revision)},
                    {"mcu", usual_device},
                    {"flags", join(compiler_flags(), " ")},
                    {"sources", join(sources_in(files_), " ")},
                    {"stack", kernel_.example_stack_bytes},
                    {"prefix", kernel_.prefix},
                    {"bytes", algorithm.block_bytes},
                    {"answer", initializer_of(parse_hex(kernel_.example_answer))}};
  add("Makefile", fill_template("sw/avr/Makefile.in", values));
  add("example_stack.ld", fill_template("sw/avr/example_stack.ld.in", values));
  add("example.c", fill_template("sw/avr/examples/" + algorithm.family + ".c.in", values));
  return files_;
}

}  // namespace roundfold::mcu::avr
