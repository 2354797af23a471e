// Puts together the folder of an 8052 kernel.
#pragma once

#include "support/json.hpp"
#include "sw/generators/mcs51/module.hpp"
#include "verif/record/algorithm.hpp"

namespace roundfold::mcu::mcs51 {

// The variants fast, small and c.
std::vector<Kernel> variants_of(Kernel kernel);

// What the Makefile gives to sdcc for a kernel in C, each with a space before it.
struct Flags {
  std::string definitions{};
  std::string libraries{};
  std::string memory{};
};

class Folder {
 public:
  explicit Folder(const Kernel& kernel) : kernel_(kernel) {}

  [[nodiscard]] const Kernel& kernel() const { return kernel_; }
  [[nodiscard]] std::string bits() const;
  [[nodiscard]] generators::mcs51::Variant variant() const;

  void add_generated(Files files) { files_.merge(files); }
  void add_copies(const std::string& folder, const Strings& names);
  void add_portable(const Strings& names) { add_copies("mcu", names); }

  // rf51_skein_mac.asm.in becomes rf51_skein256_mac.asm.
  void add_sized(const std::string& family, const Strings& endings);

  // With the Makefile and the family's example.
  Files finish(const Flags& flags = {});

 private:
  [[nodiscard]] Json template_values() const;

  const Kernel& kernel_;
  Files files_;
};

}  // namespace roundfold::mcu::mcs51
