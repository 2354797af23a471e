// The keys, messages and results that an exported bench tries.
#pragma once

#include "verif/buses/core_facts.hpp"

namespace roundfold {

struct BenchMessage {
  Message message;
  Bytes result;  // as long as the block or digest
  bool is_published = false;
};

struct BenchKey {
  KeyMaterial key;  // as the core takes it
  std::vector<BenchMessage> messages{};
};

// A published answer, if one suits the design, and then random cases that the reference answers.
// Lengths are whole bytes, so that any bus can carry them.
std::vector<BenchKey> bench_vectors(const Design& design, const CoreFacts& core);

}  // namespace roundfold
