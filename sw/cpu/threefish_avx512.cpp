// Threefish on eight blocks a vector. Only this file is compiled for AVX-512.
#include <cstring>

#include "sw/cpu/threefish_rounds.hpp"
#include "sw/cpu/vector_lanes.hpp"

namespace roundfold::cpu {
namespace {

struct Avx512 {
  using Vector [[gnu::vector_size(64)]] = std::uint64_t;
  using Half [[gnu::vector_size(32)]] = std::uint64_t;
  static constexpr std::size_t count = 8;

  static constexpr std::size_t groups(std::size_t words) { return 16 / words; }

  template <int Bits>
  static Vector rotate_left(Vector value) {
    return (value << Bits) | (value >> (64 - Bits));
  }

  static Vector load_row(const std::uint8_t* bytes, std::size_t gap) {
    Half low;
    Half high;
    std::memcpy(&low, bytes, sizeof low);
    std::memcpy(&high, bytes + gap, sizeof high);
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
  }

  static void store_row(Vector row, std::uint8_t* bytes, std::size_t gap) {
    const Half low = __builtin_shufflevector(row, row, 0, 1, 2, 3);
    const Half high = __builtin_shufflevector(row, row, 4, 5, 6, 7);
    std::memcpy(bytes, &low, sizeof low);
    std::memcpy(bytes + gap, &high, sizeof high);
  }

  static void transpose(Vector* rows) {
    const Vector even_01 = __builtin_shufflevector(rows[0], rows[1], 0, 8, 2, 10, 4, 12, 6, 14);
    const Vector odd_01 = __builtin_shufflevector(rows[0], rows[1], 1, 9, 3, 11, 5, 13, 7, 15);
    const Vector even_23 = __builtin_shufflevector(rows[2], rows[3], 0, 8, 2, 10, 4, 12, 6, 14);
    const Vector odd_23 = __builtin_shufflevector(rows[2], rows[3], 1, 9, 3, 11, 5, 13, 7, 15);
    rows[0] = __builtin_shufflevector(even_01, even_23, 0, 1, 8, 9, 4, 5, 12, 13);
    rows[1] = __builtin_shufflevector(odd_01, odd_23, 0, 1, 8, 9, 4, 5, 12, 13);
    rows[2] = __builtin_shufflevector(even_01, even_23, 2, 3, 10, 11, 6, 7, 14, 15);
    rows[3] = __builtin_shufflevector(odd_01, odd_23, 2, 3, 10, 11, 6, 7, 14, 15);
  }
};

}  // namespace

void threefish_avx512(ThreefishCall& call) { run_threefish<VectorLanes<Avx512>>(call); }

}  // namespace roundfold::cpu
