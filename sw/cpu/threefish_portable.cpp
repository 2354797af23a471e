// Threefish and Skein in 64-bit words, for any processor, and for a lone stream on every tier.
#include <bit>

#include "sw/cpu/byte_order.hpp"
#include "sw/cpu/skein_compress.hpp"
#include "sw/cpu/threefish_batch.hpp"

namespace roundfold::cpu {
namespace {

template <ThreefishRevision Revision>
struct PortableLanes {
  using Vector = std::uint64_t;
  using Row = std::uint64_t;
  static constexpr std::size_t count = 1;
  static constexpr ThreefishRevision revision = Revision;

  static constexpr std::size_t groups(std::size_t words) { return words == 4 ? 2 : 1; }

  template <int Bits>
  static Vector rotate_left(Vector value) {
    return std::rotl(value, Bits);
  }

  template <std::size_t Words>
  static void load(auto read, Vector* words) {
    unrolled<Words>([&]<std::size_t I>() { words[I] = little_endian(read(0, I)); });
  }

  template <std::size_t Words>
  static void store(const Vector* words, auto write) {
    unrolled<Words>([&]<std::size_t I>() { write(0, I, little_endian(words[I])); });
  }
};

using Current = PortableLanes<ThreefishRevision::v1_3>;
using Of2008 = PortableLanes<ThreefishRevision::v1_1>;

template <typename Lanes, std::size_t Words>
void run_ubi(std::uint8_t* chain, UbiTweak tweak, const std::uint8_t* data, std::size_t blocks) {
  SkeinCompressor<Lanes, Words>::run(&chain, tweak.position, tweak.flags, &data, blocks);
}

}  // namespace

BlockKernels threefish_portable(std::size_t words, bool decrypt, ThreefishRevision revision) {
  const BlockKernel kernel = revision == Current::revision
                                 ? threefish_kernel<Current>(words, decrypt)
                                 : threefish_kernel<Of2008>(words, decrypt);
  return {.lone = kernel, .many = kernel};
}

UbiKernels skein_portable(std::size_t words, ThreefishRevision revision) {
  return for_threefish_size(words, [&]<std::size_t Words>() {
    return UbiKernels{8 * Words, revision == Current::revision ? run_ubi<Current, Words>
                                                               : run_ubi<Of2008, Words>};
  });
}

}  // namespace roundfold::cpu
