// HPC on four blocks a vector. This file is compiled for AVX2.
#include <immintrin.h>

#include "sw/cpu/hpc_many.hpp"
#include "sw/cpu/hpc_vectors.hpp"

namespace roundfold::cpu {
namespace {

struct Avx2 {
  using Vector [[gnu::vector_size(32)]] = std::uint64_t;

  template <std::size_t Lane>
  static Vector insert(Vector vector, std::uint64_t word) {
    return Vector(_mm256_blend_epi32(__m256i(vector), __m256i(Vector{} + word), 3 << (2 * Lane)));
  }

  static Vector load_pairs(const std::uint8_t* bytes, std::size_t stride) {
    return Vector(_mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(bytes + stride),
                                      reinterpret_cast<const __m128i*>(bytes)));
  }

  static void store_pairs(Vector pairs, std::uint8_t* bytes, std::size_t stride) {
    _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(bytes + stride),
                         reinterpret_cast<__m128i*>(bytes), __m256i(pairs));
  }
};

using Word = Lanes<HpcVectors<Avx2>>;

}  // namespace

void hpc_avx2(HpcCall& call) { run_hpc_in_lanes<Twin<Twin<Word>>, Twin<Word>>(call); }

}  // namespace roundfold::cpu
