// Threefish on four blocks a vector. Only this file is compiled for AVX2.
#include <immintrin.h>

#include "sw/cpu/threefish_rounds.hpp"
#include "sw/cpu/vector_lanes.hpp"

namespace roundfold::cpu {
namespace {

struct Avx2 {
  using Vector [[gnu::vector_size(32)]] = std::uint64_t;
  using ByteVector [[gnu::vector_size(32)]] = std::uint8_t;
  static constexpr std::size_t count = 4;

  static constexpr std::size_t groups(std::size_t words) { return words == 4 ? 2 : 1; }

  // AVX2 cannot rotate, but one shuffle does for whole bytes.
  template <int Bits>
  static Vector rotate_left(Vector value) {
    if constexpr (Bits % 8 == 0) {
      return rotate_bytes<Bits / 8>(ByteVector(value), std::make_index_sequence<32>{});
    } else {
      return (value << Bits) ^ (value >> (64 - Bits));
    }
  }

  template <std::size_t Count, std::size_t... I>
  static Vector rotate_bytes(ByteVector bytes, std::index_sequence<I...> /*positions*/) {
    return Vector(__builtin_shufflevector(bytes, bytes, (I / 8 * 8 + (I + 8 - Count) % 8)...));
  }

  static Vector load_row(const std::uint8_t* bytes, std::size_t /*gap*/) {
    return Vector(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes)));
  }

  static void store_row(Vector row, std::uint8_t* bytes, std::size_t /*gap*/) {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(bytes), __m256i(row));
  }

  static void transpose(Vector* rows) {
    const Vector even_01 = __builtin_shufflevector(rows[0], rows[1], 0, 4, 2, 6);
    const Vector odd_01 = __builtin_shufflevector(rows[0], rows[1], 1, 5, 3, 7);
    const Vector even_23 = __builtin_shufflevector(rows[2], rows[3], 0, 4, 2, 6);
    const Vector odd_23 = __builtin_shufflevector(rows[2], rows[3], 1, 5, 3, 7);
    rows[0] = __builtin_shufflevector(even_01, even_23, 0, 1, 4, 5);
    rows[1] = __builtin_shufflevector(odd_01, odd_23, 0, 1, 4, 5);
    rows[2] = __builtin_shufflevector(even_01, even_23, 2, 3, 6, 7);
    rows[3] = __builtin_shufflevector(odd_01, odd_23, 2, 3, 6, 7);
  }
};

}  // namespace

void threefish_avx2(ThreefishCall& call) { run_threefish<VectorLanes<Avx2>>(call); }

}  // namespace roundfold::cpu
