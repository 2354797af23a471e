#include "verif/mcu/target.hpp"

#include <fmt/format.h>

#include "support/digest.hpp"

namespace roundfold::mcu {

const std::vector<const Target*>& targets() {
  static const std::vector<const Target*> all{&avr_target(), &mcs51_target()};
  return all;
}

std::string sha256_of(const Files& files) {
  std::string all;
  for (const auto& [name, content] : files) all += fmt::format("{} {}\n", name, sha256(content));
  return sha256(all);
}

}  // namespace roundfold::mcu
