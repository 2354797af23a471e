// The modes, written once above the block kernels. The public headers describe their arguments.
#pragma once

#include "roundfold/bytes.hpp"
#include "roundfold/status.hpp"
#include "sw/cpu/block_kernel.hpp"
#include "sw/cpu/traces.hpp"

namespace roundfold::cpu {

// Each takes its cipher in the direction that it needs.
Status run_ecb(const KeyedCipher& cipher, ConstBytes input, MutableBytes output);
Status encrypt_cbc(const KeyedCipher& cipher, MutableBytes iv, ConstBytes input,
                   MutableBytes output);
Status decrypt_cbc(const KeyedCipher& cipher, MutableBytes iv, ConstBytes input,
                   MutableBytes output);
Status run_ctr(const KeyedCipher& cipher, ConstBytes iv, ConstBytes input, MutableBytes output,
               std::uint64_t offset);

struct XtsCiphers {
  KeyedCipher data;
  KeyedCipher tweak;
  bool decrypts;
};

Status run_xts(const XtsCiphers& ciphers, ConstBytes tweak, ConstBytes input, MutableBytes output,
               std::uint64_t offset);

// How far down the stack a mode and its kernels reach on a message of `bytes`.
inline std::size_t mode_stack_bytes(const KeyedCipher& cipher, std::size_t bytes) {
  const std::size_t size = cipher.block_bytes;
  return bytes < 2 * size ? small_stack_bytes + 2 * size : 2048 + 40 * size;
}

// Masks and counters are made this many bytes at a time: whole batches, in the first-level cache.
inline constexpr std::size_t scratch_bytes = 4096;

}  // namespace roundfold::cpu
