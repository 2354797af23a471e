// Threefish with stored subkeys. A lane type adds `groups(words)`: how many independent sets of
// vectors take turns, to hide latency.
#pragma once

#include "sw/cpu/batches.hpp"
#include "sw/cpu/threefish_rounds.hpp"

namespace roundfold::cpu {

template <typename Lanes, std::size_t Words, std::size_t Groups, bool Decrypt>
class ThreefishBatch {
 public:
  static constexpr std::size_t blocks = Groups * Lanes::count;
  static constexpr std::size_t block_bytes = 8 * Words;

  [[gnu::flatten, gnu::noinline]] static void run(const void* subkeys, const BlockCall& call,
                                                  std::size_t first) {
    const auto start = [&](std::size_t group) {
      return (first + group * Lanes::count) * block_bytes;
    };
    ThreefishBatch batch;
    unrolled<Groups>([&]<std::size_t G>() {
      Rows<Lanes>::read(call, start(G), [&](auto read) {
        const auto row = [&](std::size_t n, std::size_t word) { return read(offset(n, word)); };
        Lanes::template load<Words>(row, &batch.state_[G * Words]);
      });
    });
    batch.run_rounds(static_cast<const std::uint64_t*>(subkeys));
    unrolled<Groups>([&]<std::size_t G>() {
      Rows<Lanes>::write(call, start(G), [&](auto write) {
        const auto row = [&](std::size_t n, std::size_t word, auto value) {
          write(offset(n, word), value);
        };
        Lanes::template store<Words>(&batch.state_[G * Words], row);
      });
    });
  }

 private:
  static constexpr std::size_t last_subkey = threefish_last_subkey(Words);

  static std::size_t offset(std::size_t block, std::size_t word) {
    return 8 * (block * Words + word);
  }

  void inject(const std::uint64_t* subkey) {
    unrolled<Groups * Words>([&]<std::size_t I>() {
      state_[I] = Decrypt ? state_[I] - subkey[I % Words] : state_[I] + subkey[I % Words];
    });
  }

  void run_rounds(const std::uint64_t* subkeys) {
    constexpr auto stride = static_cast<std::ptrdiff_t>(Words) * (Decrypt ? -1 : 1);
    const std::uint64_t* subkey = subkeys + (Decrypt ? last_subkey * Words : 0);
    inject(subkey);
#pragma GCC unroll 1
    for (std::size_t done = 0; done < last_subkey; done += 2) {
      unrolled<8>([&]<std::size_t R>() {
        unrolled<Groups>([&]<std::size_t G>() {
          threefish_round<Lanes, Words, (Decrypt ? 7 - R : R), Decrypt>(&state_[G * Words]);
        });
        if (R % 4 == 3) inject(subkey += stride);
      });
    }
  }

  // std::array would drop the vector type's attributes.
  typename Lanes::Vector state_[Groups * Words];  // NOLINT(modernize-avoid-c-arrays)
};

template <typename Lanes, std::size_t Words, bool Decrypt>
void run_threefish(const void* subkeys, const BlockCall& call) {
  run_batches<ThreefishBatch<Lanes, Words, Lanes::groups(Words), Decrypt>,
              ThreefishBatch<Lanes, Words, 1, Decrypt>>(subkeys, call);
}

template <typename Lanes>
BlockKernel threefish_kernel(std::size_t words, bool decrypt) {
  return for_threefish_size(words, [&]<std::size_t Words>() -> BlockKernel {
    return decrypt ? run_threefish<Lanes, Words, true> : run_threefish<Lanes, Words, false>;
  });
}

template <typename Lanes>
BlockKernels threefish_vector_kernels(std::size_t words, bool decrypt) {
  return {.lone = threefish_portable(words, decrypt, Lanes::revision).lone,
          .many = threefish_kernel<Lanes>(words, decrypt)};
}

}  // namespace roundfold::cpu
