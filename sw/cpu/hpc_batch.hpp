// Takes as many of HPC's blocks as a lane type holds from bytes, through a sub-cipher, to bytes.
#pragma once

#include "sw/cpu/hpc_extended.hpp"
#include "sw/cpu/hpc_long.hpp"
#include "sw/cpu/hpc_medium.hpp"
#include "sw/cpu/hpc_short.hpp"

namespace roundfold::cpu {

template <typename Context>
class HpcBatch {
 public:
  using Word = typename Context::Word;

  template <template <typename> typename Cipher>
  static void run(const Context& context, const std::uint8_t* input, std::uint8_t* output,
                  std::uint64_t cycle) {
    typename Cipher<Context>::Block block;
    // Long moves all of its eight words, even if the block has fewer.
    if (block.size() <= 8) block.fill(0);

    const std::size_t stride = context.bytes();
    each_piece(
        block, context,
        [&](Word& a, Word& b, std::size_t at) { Word::load_pair(a, b, input + at, stride); },
        [&](Word& a, std::size_t at, std::size_t length) { a.load(input + at, stride, length); });
    whitened(block, cycle, context, [&] { Cipher<Context>::run(block, context); });
    each_piece(
        block, context,
        [&](Word a, Word b, std::size_t at) { Word::store_pair(a, b, output + at, stride); },
        [&](Word a, std::size_t at, std::size_t length) { a.store(output + at, stride, length); });
  }

  // Runs `rounds` between the additions of table words to the first eight words of a block.
  template <std::size_t Size, typename Rounds>
  static void whitened(std::array<Word, Size>& block, std::uint64_t cycle, const Context& context,
                       Rounds rounds) {
    if constexpr (Context::decrypt) {
      whiten(block, 8, 0, context);
      rounds();
      whiten(block, 0, cycle, context);
    } else {
      whiten(block, 0, cycle, context);
      rounds();
      whiten(block, 8, 0, context);
    }
  }

 private:
  // Pairs of whole words, and then the one or two words that are left.
  template <std::size_t Size, typename Pair, typename Single>
  static void each_piece(std::array<Word, Size>& block, const Context& context, Pair pair,
                         Single single) {
    const std::size_t bytes = context.bytes();
    std::size_t j = 0;
    if constexpr (Context::fixed_bits != 0) {
#pragma GCC unroll 8
      for (; j + 2 <= Context::fixed_bits / 64; j += 2) pair(block[j], block[j + 1], 8 * j);
    } else {
      for (; j + 2 <= Size && 8 * j + 16 <= bytes; j += 2) pair(block[j], block[j + 1], 8 * j);
    }
    for (; j < Size && 8 * j < bytes; ++j) {
      const std::size_t left = bytes - 8 * j;
      single(block[j], 8 * j, left < 8 ? left : 8);
    }
  }

  // Adds, or for decryption subtracts, the table words from `offset` after the size on.
  template <std::size_t Size>
  static void whiten(std::array<Word, Size>& block, std::size_t offset, std::uint64_t cycle,
                     const Context& context) {
    constexpr std::size_t most = Size < 8 ? Size : 8;
    const std::size_t last = context.words() - 1;
#pragma GCC unroll 8
    for (std::size_t j = 0; j < most; ++j) {
      if (j > last) break;
      const bool ends_long_block = j == last && j >= 2;
      Word key = context.after_size(offset + (ends_long_block ? 7 : j));
      if (j == 0) key = settled(key + cycle);
      block[j] = Context::decrypt ? block[j] - key : block[j] + key;
    }
    if (last < Size) block[last] = context.cut(block[last]);
  }
};

// Calls `kernel` with the sub-cipher for a size above Tiny's, and that size if it has its own code.
template <typename Kernel>
void choose_hpc_code(std::uint64_t bits, Kernel kernel) {
  if (bits == 128) return kernel.template operator()<HpcMedium, 128>();
  if (bits == 512) return kernel.template operator()<HpcLong, 512>();
  if (bits == 64) return kernel.template operator()<HpcShort, 64>();
  if (bits == 256) return kernel.template operator()<HpcLong, 256>();
  if (bits == 1024) return kernel.template operator()<HpcExtended, 1024>();
  if (bits <= hpc_short_bits) return kernel.template operator()<HpcShort, 0>();
  if (bits <= hpc_medium_bits) return kernel.template operator()<HpcMedium, 0>();
  if (bits <= hpc_long_bits) return kernel.template operator()<HpcLong, 0>();
  kernel.template operator()<HpcExtended, 0>();
}

}  // namespace roundfold::cpu
