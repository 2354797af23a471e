// Stands in for the compiler's header: the AVX-512 intrinsics that the kernels use, by their
// definitions. With it, that tier's source can be tested on a processor that lacks it.
#pragma once

#include <bit>
#include <cstdint>

using __m128i [[gnu::vector_size(16)]] = long long;
using __m512i [[gnu::vector_size(64)]] = long long;

[[gnu::noinline]] static __m512i _mm512_ternarylogic_epi32(__m512i a, __m512i b, __m512i c,
                                                           int function) {
  __m512i result{};
  for (int row = 0; row < 8; ++row) {
    if ((function >> row & 1) == 0) continue;
    result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  }
  return result;
}

static __m512i _mm512_mask_set1_epi64(__m512i vector, unsigned mask, long long word) {
  for (int lane = 0; lane < 8; ++lane) {
    if ((mask >> lane & 1) != 0) vector[lane] = word;
  }
  return vector;
}

static __m128i _mm_rolv_epi64(__m128i words, __m128i counts) {
  for (int lane = 0; lane < 2; ++lane) {
    words[lane] = static_cast<long long>(
        std::rotl(static_cast<std::uint64_t>(words[lane]), static_cast<int>(counts[lane])));
  }
  return words;
}
