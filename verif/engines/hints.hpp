// Explains a failed record, by finding another reading of its file in which it passes.
#pragma once

#include "verif/record/algorithm.hpp"

namespace roundfold {

// A file, and how it was read.
struct VectorSource {
  std::string file;
  std::string text;
  ReadOptions options;
};

// What the user might try, if record `index`, which the reference fails, is right for another byte
// order, mode, size or revision. `family` is every size of the algorithm.
std::optional<std::string> other_reading(const Algorithms& family, const VectorSource& source,
                                         const KnownAnswer& answer, std::size_t index);

}  // namespace roundfold
