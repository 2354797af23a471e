// Threefish in 64-bit words, for any processor and for the blocks that wider tiers leave over.
#include <bit>

#include "sw/cpu/byte_order.hpp"
#include "sw/cpu/threefish_rounds.hpp"

namespace roundfold::cpu {
namespace {

struct PortableLanes {
  using Vector = std::uint64_t;
  static constexpr std::size_t count = 1;

  static constexpr std::size_t groups(std::size_t words) { return words == 4 ? 2 : 1; }

  template <int Bits>
  static Vector rotate_left(Vector value) {
    return std::rotl(value, Bits);
  }

  template <std::size_t Words>
  static void load(const std::uint8_t* block, Vector* words) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Words; ++i) words[i] = load_little_endian(block + 8 * i);
  }

  template <std::size_t Words>
  static void store(const Vector* words, std::uint8_t* block) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Words; ++i) store_little_endian(words[i], block + 8 * i);
  }
};

}  // namespace

void threefish_portable(ThreefishCall& call) { run_threefish<PortableLanes>(call); }

}  // namespace roundfold::cpu
