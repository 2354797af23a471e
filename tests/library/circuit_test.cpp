// Serpent's circuits, as the kernels evaluate them.
#include "models/reference/serpent.hpp"
#include "sw/cpu/serpent_rounds.hpp"
#include "tests/library/support.hpp"

namespace roundfold::cpu {
namespace {

// Each of the 16 bits of a word is one input of the S-box.
template <const SerpentCircuits& Circuits, bool HasThreeInputs = false>
struct AllInputs {
  using Vector = unsigned;
  using Subkey = unsigned;
  static constexpr const SerpentCircuits& circuits = Circuits;

  template <std::uint8_t Function>
  static Vector gate(Vector a, Vector b, Vector c) {
    if constexpr (!HasThreeInputs) return TwoInputGates::gate<Function>(a, b, c);
    Vector result = 0;
    for (int input = 0; input < 16; ++input) {
      const unsigned row = 4 * (a >> input & 1) + 2 * (b >> input & 1) + (c >> input & 1);
      result |= (Function >> row & 1U) << input;
    }
    return result;
  }
};

template <typename Lanes, bool Inverse, std::size_t Box>
unsigned output_for(unsigned input) {
  SerpentState<Lanes, Inverse> state{};
  std::ranges::copy(sboxes::input_tables, state.x);
  state.template substitute<Box>();
  unsigned output = 0;
  for (int j = 0; j < 4; ++j) output |= (state.x[j] >> input & 1) << j;
  return output;
}

template <typename Lanes>
void expect_all_sboxes() {
  unrolled<8>([]<std::size_t Box>() {
    for (unsigned input = 0; input < 16; ++input) {
      const unsigned output = serpent::sboxes[Box][input] ^ serpent::sboxes[Box][0];
      EXPECT_EQ((output_for<Lanes, false, Box>(input)), output) << "S" << Box << " of " << input;
      EXPECT_EQ((output_for<Lanes, true, Box>(output)), input) << "its inverse, of " << output;
    }
  });
}

TEST(Circuits, EachIsRightOnAll16Inputs) {
  expect_all_sboxes<AllInputs<serpent_small_circuits>>();
  expect_all_sboxes<AllInputs<serpent_quick_circuits>>();
  expect_all_sboxes<AllInputs<serpent_three_input_circuits, true>>();
}

}  // namespace
}  // namespace roundfold::cpu
