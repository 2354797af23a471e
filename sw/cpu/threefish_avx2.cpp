// Threefish and Skein on four blocks a vector.
#include "sw/cpu/skein_compress.hpp"
#include "sw/cpu/threefish_batch.hpp"
#include "sw/cpu/threefish_vectors.hpp"

namespace roundfold::cpu {
namespace {

struct Avx2 {
  using Vector [[gnu::vector_size(32)]] = std::uint64_t;
  using ByteVector [[gnu::vector_size(32)]] = std::uint8_t;
  using Row = Vector;

  static constexpr std::size_t groups(std::size_t words) { return words == 4 ? 2 : 1; }

  // AVX2 cannot rotate, but one shuffle does for whole bytes.
  template <int Bits>
  static Vector rotate_left(Vector value) {
    if constexpr (Bits % 8 == 0) {
      constexpr auto source = [](std::size_t i) { return i / 8 * 8 + (i + 8 - Bits / 8) % 8; };
      return Vector(shuffled<source>(ByteVector(value), ByteVector(value)));
    } else {
      return (value << Bits) ^ (value >> (64 - Bits));
    }
  }

  static Vector join(auto read) { return read(0); }
  static void split(Vector rows, auto write) { write(0, rows); }
};

using Lanes = ThreefishVectors<Avx2>;

}  // namespace

BlockKernels threefish_avx2(std::size_t words, bool decrypt) {
  return threefish_vector_kernels<Lanes>(words, decrypt);
}

UbiKernels skein_avx2(std::size_t words) { return skein_vector_kernels<Lanes>(words); }

}  // namespace roundfold::cpu
