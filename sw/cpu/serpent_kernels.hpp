// What each instruction set's file gives Serpent's dispatcher.
#pragma once

#include "sw/cpu/block_kernel.hpp"

namespace roundfold::cpu {

inline constexpr std::size_t serpent_subkey_words = 132;

BlockKernels serpent_portable(bool decrypt);
BlockKernels serpent_avx2(bool decrypt);
BlockKernels serpent_avx512(bool decrypt);

// From a key that has been padded to 32 bytes. The subkeys include the constants that the circuits
// leave out.
void serpent_expand_key(const std::uint8_t* key, std::uint32_t* subkeys);

}  // namespace roundfold::cpu
