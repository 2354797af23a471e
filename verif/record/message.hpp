// What an algorithm is given, whether a reference, a kernel or a core computes it.
#pragma once

#include <cstdint>
#include <optional>

#include "support/text.hpp"

namespace roundfold {

// What a core takes on its input channel, and answers with one result.
struct Message {
  Bytes data;
  Bytes tweak{};
  bool decrypt = false;
  std::uint8_t id = 0;          // which stream of an interleaved hash core
  std::size_t digest_bits = 0;  // of a hash; 0 for the algorithm's usual size

  // Of a block, where the cipher takes any size. The reference and the kernels then take any
  // number of blocks, each in whole bytes of its own.
  std::optional<std::size_t> bits{};
};

// All that a key schedule takes.
struct KeyMaterial {
  Bytes bytes;
  std::optional<std::size_t> bits{};  // unless every bit of `bytes` counts
  std::uint32_t variant = 0;          // where a number selects among variants of the cipher

  bool operator==(const KeyMaterial&) const = default;
};

}  // namespace roundfold
