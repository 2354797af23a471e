// Puts together the folder of an AVR kernel. Options become definitions in the files themselves, so
// that the sources need no flags and those of several kernels can share a folder.
#pragma once

#include "verif/record/algorithm.hpp"

namespace roundfold::mcu::avr {

// A file of sw/.
std::string source(const std::string& path);

std::string define(const std::string& name, std::size_t value = 1);

// A kernel for each variant, which comes with its example's deepest stack.
using StackBytes = std::vector<std::pair<std::string, int>>;
std::vector<Kernel> variants_of(Kernel kernel, const StackBytes& variants);

class Folder {
 public:
  explicit Folder(const Kernel& kernel);

  [[nodiscard]] const Kernel& kernel() const { return kernel_; }
  [[nodiscard]] std::size_t bits() const { return 8 * kernel_.algorithm->block_bytes; }

  // Such as rf_skein256.h.
  [[nodiscard]] std::string sized(const std::string& family, const std::string& ending) const;

  // RF_SMALL, for the variant of that name.
  [[nodiscard]] std::string size_definition() const;

  void add(const std::string& name, const std::string& text) { files_[name] = text; }
  void copy(const std::string& path, const std::string& definitions = "");

  // With the Makefile and the family's example.
  Files finish();

 private:
  const Kernel& kernel_;
  Files files_;
};

}  // namespace roundfold::mcu::avr
