// HPC on eight blocks a vector. This file is compiled for AVX-512.
#include <immintrin.h>

#include "sw/cpu/hpc_many.hpp"
#include "sw/cpu/hpc_vectors.hpp"

namespace roundfold::cpu {
namespace {

struct Avx512 {
  using Vector [[gnu::vector_size(64)]] = std::uint64_t;
  using Half [[gnu::vector_size(32)]] = std::uint64_t;
  using Pair [[gnu::vector_size(16)]] = std::uint64_t;

  template <std::size_t Lane>
  static Vector insert(Vector vector, std::uint64_t word) {
    return Vector(_mm512_mask_set1_epi64(__m512i(vector), 1 << Lane, static_cast<long long>(word)));
  }

  static Vector load_pairs(const std::uint8_t* bytes, std::size_t stride) {
    const auto two_pairs = [&](const std::uint8_t* first) -> Half {
      Pair low;
      Pair high;
      std::memcpy(&low, first, sizeof low);
      std::memcpy(&high, first + stride, sizeof high);
      return __builtin_shufflevector(low, high, 0, 1, 2, 3);
    };
    return __builtin_shufflevector(two_pairs(bytes), two_pairs(bytes + 2 * stride), 0, 1, 2, 3, 4,
                                   5, 6, 7);
  }

  static void store_pairs(Vector pairs, std::uint8_t* bytes, std::size_t stride) {
    const auto store = [&](Pair pair, std::size_t i) {
      std::memcpy(bytes + i * stride, &pair, sizeof pair);
    };
    store(__builtin_shufflevector(pairs, pairs, 0, 1), 0);
    store(__builtin_shufflevector(pairs, pairs, 2, 3), 1);
    store(__builtin_shufflevector(pairs, pairs, 4, 5), 2);
    store(__builtin_shufflevector(pairs, pairs, 6, 7), 3);
  }
};

using Word = Lanes<HpcVectors<Avx512>>;

}  // namespace

void hpc_avx512(HpcCall& call) { run_hpc_in_lanes<Twin<Twin<Word>>, Twin<Word>>(call); }

}  // namespace roundfold::cpu
