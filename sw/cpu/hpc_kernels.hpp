// What HPC's files give the dispatcher.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "roundfold/status.hpp"
#include "sw/cpu/traces.hpp"

namespace roundfold::cpu {

inline constexpr std::uint64_t hpc_pi = 3141592653589793238U;

// The largest block of each sub-cipher but Extended.
inline constexpr std::size_t hpc_tiny_bits = 35;
inline constexpr std::size_t hpc_short_bits = 64;
inline constexpr std::size_t hpc_medium_bits = 128;
inline constexpr std::size_t hpc_long_bits = 512;

// An expanded key starts with the table, which repeats itself for as far as an unreduced index can
// reach. The other parts save a lone block steps: each of the table's words moved up by a byte,
// each one's low byte, and the eight round keys of a 128-bit block, each plus itself shifted by 22.
inline constexpr std::size_t hpc_table_words = 256;
inline constexpr std::size_t hpc_shifted_words_at = 2 * hpc_table_words + 32;
inline constexpr std::size_t hpc_low_bytes_at = hpc_shifted_words_at + hpc_table_words;
inline constexpr std::size_t hpc_spread_keys_at = hpc_low_bytes_at + hpc_table_words / 8;
inline constexpr std::size_t hpc_expanded_words = hpc_spread_keys_at + 8;

// How far down the stack a call reaches. A lone block goes straight to its HpcBlockKernel.
constexpr std::size_t hpc_stack_bytes(std::uint64_t bits, bool is_lone) {
  if (bits <= hpc_tiny_bits) return 2048;
  if (bits <= hpc_long_bits) return is_lone ? small_stack_bytes : 6144;
  // Of Extended's sizes, this one has code of its own, with room for no more than its words.
  if (bits == 1024) return is_lone ? 2 * small_stack_bytes : 6144;
  return is_lone ? 4096 : 16384;
}

// One backup cycle, over blocks of at least one bit.
struct HpcCall {
  std::uint64_t bits;
  bool decrypt;
  std::uint64_t cycle;
  const std::uint64_t* table;
  std::array<std::uint8_t, 64> spice;  // of the next block
  std::uint64_t counter_step;          // from one block's spice to the next one's: 0 or 1
  const std::uint8_t* input;
  std::uint8_t* output;
  std::size_t blocks;
};

// Each does as many blocks as fill its lanes, and moves the call on past them. The portable one
// leaves none. They do not take Tiny's sizes.
void hpc_portable(HpcCall& call);
void hpc_avx2(HpcCall& call);
void hpc_avx512(HpcCall& call);

void hpc_tiny(const HpcCall& call);

// One backup cycle of one block, at any size but Tiny's. A lone block takes so little time that
// filling in an HpcCall would show, so these arguments all go in registers. The status is always
// `ok`: it lets Hpc::run end with a jump.
using HpcBlockKernel = Status (*)(const std::uint64_t* table, const std::uint8_t* spice,
                                  const std::uint8_t* input, std::uint64_t bits,
                                  std::uint8_t* output, std::uint64_t cycle) noexcept;
HpcBlockKernel hpc_block_kernel(std::uint64_t bits, bool decrypt);

struct HpcKey {
  std::span<const std::uint8_t> bytes;
  std::uint64_t bits;
  bool repaired;  // the schedule of 1999
  std::size_t extra_passes;
};

// Sub-ciphers count from 1.
void hpc_expand_key(const HpcKey& key, std::size_t sub_cipher, std::uint64_t* table);

}  // namespace roundfold::cpu
