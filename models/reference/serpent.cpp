// The S-boxes are compiled here once. In the header, an unoptimized copy could win at link time.
#include "models/reference/serpent.hpp"

#include <utility>

namespace roundfold::serpent {
namespace {

constexpr Sbox inverse_of(const Sbox& sbox) {
  Sbox inverse{};
  for (std::uint8_t input = 0; input < 16; ++input) inverse[sbox[input]] = input;
  return inverse;
}

// Looks up all 32 columns at once: each entry of the table goes to the columns that hold its index.
// The table is a template argument so that the compiler can reduce this to a few dozen gates.
template <Sbox Table>
constexpr Block look_up(const Block& x) {
  Block y{};
#pragma GCC unroll 16
  for (std::size_t input = 0; input < 16; ++input) {
    std::uint32_t columns = ~std::uint32_t{0};
#pragma GCC unroll 4
    for (std::size_t j = 0; j < 4; ++j) columns &= (input >> j & 1) != 0 ? x[j] : ~x[j];
#pragma GCC unroll 4
    for (std::size_t j = 0; j < 4; ++j) y[j] |= (Table[input] >> j & 1) != 0 ? columns : 0;
  }
  return y;
}

template <std::size_t... Box>
constexpr auto look_ups(std::index_sequence<Box...> /*boxes*/) {
  return std::array{look_up<sboxes[Box]>..., look_up<inverse_of(sboxes[Box])>...};
}

// The eight S-boxes, and then their inverses.
constexpr auto substitutions = look_ups(std::make_index_sequence<8>{});

}  // namespace

Block substitute(const Block& x, std::size_t box) { return substitutions[box % 8](x); }

Block inverse_substitute(const Block& x, std::size_t box) { return substitutions[8 + box % 8](x); }

}  // namespace roundfold::serpent
