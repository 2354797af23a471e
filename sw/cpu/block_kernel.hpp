// The one operation that a tier gives the modes of Serpent and Threefish.
#pragma once

#include <cstddef>
#include <cstdint>

namespace roundfold::cpu {

// output = cipher(input ^ mask_before) ^ mask_after, where a null mask counts as zeros. Each of the
// three is either `output` itself or apart from it.
struct BlockCall {
  const std::uint8_t* input;
  std::uint8_t* output;
  std::size_t blocks;
  const std::uint8_t* mask_before = nullptr;
  const std::uint8_t* mask_after = nullptr;

  // If set, `input` is one block, and block n is that with `counter` + n as its last four bytes,
  // big-endian.
  bool counts = false;
  std::uint32_t counter = 0;
};

using BlockKernel = void (*)(const void* subkeys, const BlockCall& call);

// For one size and direction.
struct BlockKernels {
  BlockKernel lone;  // for a call of one block
  BlockKernel many;
  bool many_can_count = false;
};

struct KeyedCipher {
  void run(const BlockCall& call) const {
    (call.blocks == 1 && !call.counts ? kernels.lone : kernels.many)(subkeys, call);
  }

  BlockKernels kernels;
  const void* subkeys;
  std::size_t block_bytes;  // 0 without a key
};

}  // namespace roundfold::cpu
