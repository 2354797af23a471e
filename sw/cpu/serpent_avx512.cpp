// Serpent on sixteen blocks a vector, with gates of three inputs.
#include <immintrin.h>

#include "sw/cpu/serpent_lanes.hpp"

namespace roundfold::cpu {
namespace {

struct Avx512 {
  using Vector [[gnu::vector_size(64)]] = std::uint32_t;
  using ByteVector [[gnu::vector_size(64)]] = std::uint8_t;
  static constexpr const SerpentCircuits& circuits = serpent_three_input_circuits;

  template <std::uint8_t Function>
  static Vector gate(Vector a, Vector b, Vector c) {
    return Vector(_mm512_ternarylogic_epi32(__m512i(a), __m512i(b), __m512i(c), Function));
  }

  template <int Bits>
  static Vector rotate_left(Vector words) {
    return (words << Bits) | (words >> (32 - Bits));
  }
};

}  // namespace

BlockKernels serpent_avx512(bool decrypt) {
  return serpent_vector_kernels<Avx512>(serpent_avx2(decrypt).lone, decrypt);
}

}  // namespace roundfold::cpu
