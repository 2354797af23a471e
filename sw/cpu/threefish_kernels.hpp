// What each instruction set's files give the dispatchers of Threefish and Skein.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "roundfold/threefish.hpp"
#include "sw/cpu/block_kernel.hpp"

namespace roundfold::cpu {

constexpr std::uint64_t threefish_parity(ThreefishRevision revision) {
  return revision == ThreefishRevision::v1_3 ? 0x1BD11BDAA9FC1A22 : 0x5555555555555555;
}

constexpr std::size_t threefish_last_subkey(std::size_t words) { return words == 16 ? 20 : 18; }

// The wide tiers have version 1.3 alone.
BlockKernels threefish_portable(std::size_t words, bool decrypt, ThreefishRevision revision);
BlockKernels threefish_avx2(std::size_t words, bool decrypt);
BlockKernels threefish_avx512(std::size_t words, bool decrypt);

// Skein 1.3, section 3.4. Positions stop short of 2^64.
struct UbiTweak {
  static constexpr std::uint64_t bit_padded = std::uint64_t{1} << 55;
  static constexpr std::uint64_t first = std::uint64_t{1} << 62;
  static constexpr std::uint64_t last = std::uint64_t{1} << 63;

  std::uint64_t position;  // with the block's own bytes
  std::uint64_t flags;
};

// Compresses one block or more into `chain`, which is bytes. `tweak` is that of the first block;
// the others are whole blocks further on, and lack the flag `first`.
using UbiKernel = void (*)(std::uint8_t* chain, UbiTweak tweak, const std::uint8_t* data,
                           std::size_t blocks);

// Likewise, for a separate call of UBI in each lane.
struct UbiLanes {
  static constexpr std::size_t most = 8;

  std::array<std::uint8_t*, most> chains;
  std::array<const std::uint8_t*, most> data;
  std::array<std::uint64_t, most> positions;
  std::array<std::uint64_t, most> flags;
};

using UbiLanesKernel = void (*)(const UbiLanes& lanes, std::size_t blocks);

struct UbiKernels {
  std::size_t block_bytes;
  UbiKernel serial;
  UbiLanesKernel in_lanes = nullptr;
  std::size_t lanes = 1;
};

UbiKernels skein_portable(std::size_t words, ThreefishRevision revision);
UbiKernels skein_avx2(std::size_t words);
UbiKernels skein_avx512(std::size_t words);

// One stream of Skein-512, in 128-bit registers.
void skein_512_avx512(std::uint8_t* chain, UbiTweak tweak, const std::uint8_t* data,
                      std::size_t blocks);

}  // namespace roundfold::cpu
