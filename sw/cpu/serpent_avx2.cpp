// Serpent on eight blocks a vector, and on a lone block with BMI's and-not and rotations.
#include "sw/cpu/serpent_lanes.hpp"

namespace roundfold::cpu {
namespace {

struct Avx2 : TwoInputGates {
  using Vector [[gnu::vector_size(32)]] = std::uint32_t;
  using ByteVector [[gnu::vector_size(32)]] = std::uint8_t;
  static constexpr const SerpentCircuits& circuits = serpent_small_circuits;

  template <int Bits>
  static Vector rotate_left(Vector words) {
    // More ports can add than shift.
    return (Bits == 1 ? words + words : words << Bits) | (words >> (32 - Bits));
  }
};

}  // namespace

BlockKernels serpent_avx2(bool decrypt) {
  return serpent_vector_kernels<Avx2>(serpent_lone_kernel<Avx2>(decrypt), decrypt);
}

}  // namespace roundfold::cpu
