#include "sw/cpu/serpent_circuits.hpp"
#include "tests/helpers/helpers.hpp"
#include "tools/sboxes/search.hpp"

namespace roundfold::sboxes {
namespace {

TEST(SboxSearch, EveryGateSetGivesARightAndSmallCircuit) {
  const Sbox& sbox = cpu::serpent_sboxes[0];
  for (const auto& [gates, most] :
       {std::pair{GateSet::and_or_xor, 17}, std::pair{GateSet::with_and_not, 14},
        std::pair{GateSet::three_inputs, 8}}) {
    Circuit circuit = anneal(sbox, {.gates = gates, .input_flips = 5, .moves = 50'000});
    EXPECT_TRUE(computes(circuit, sbox));
    EXPECT_LE(circuit.gates.size(), most);
    std::swap(circuit.outputs[0], circuit.outputs[1]);
    EXPECT_FALSE(computes(circuit, sbox));
  }
}

}  // namespace
}  // namespace roundfold::sboxes
