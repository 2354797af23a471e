#include "verif/mcu/target.hpp"

#include <fmt/format.h>

#include "support/digest.hpp"

namespace roundfold::mcu {

const std::vector<const Target*>& targets() {
  static const std::vector<const Target*> all{&avr_target(), &mcs51_target()};
  return all;
}

Strings engine_names() {
  Strings names;
  for (const Target* target : targets()) {
    for (const KernelName& kernel : target->kernels()) {
      const std::string name = target->name() + ":" + kernel.variant;
      if (!contains(names, name)) names.push_back(name);
    }
  }
  return names;
}

std::optional<std::string> absent_because(const Target& target, const KernelName& wanted) {
  Strings algorithms;
  Strings revisions;
  for (const KernelName& kernel : target.kernels()) {
    if (kernel.variant != wanted.variant) continue;
    if (!contains(algorithms, kernel.algorithm)) algorithms.push_back(kernel.algorithm);
    if (kernel.algorithm == wanted.algorithm) revisions.push_back(kernel.revision);
  }
  if (contains(revisions, wanted.revision)) return std::nullopt;
  const std::string engine = target.name() + ":" + wanted.variant;
  if (revisions.empty()) {
    return fmt::format("{} has no {}; it has {}", engine, wanted.algorithm, join(algorithms, ", "));
  }
  return fmt::format("{} has {} only in revision {}", engine, wanted.algorithm, one_of(revisions));
}

std::string sha256_of(const Files& files) {
  std::string all;
  for (const auto& [name, content] : files) all += fmt::format("{} {}\n", name, sha256(content));
  return sha256(all);
}

}  // namespace roundfold::mcu
