#include <regex>

#include "support/locations.hpp"
#include "sw/cpu/serpent_circuits.hpp"
#include "tests/helpers/shell.hpp"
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

// From the rows of gates and the row of outputs that roundfold-sboxes prints for each circuit.
std::vector<Circuit> circuits_in(const std::string& header) {
  const std::regex row(
      R"(\{0x(..), \{ ?(\d+), +(\d+), +(\d+)\}\}|\}\}, \{(\d+), (\d+), (\d+), (\d+)\}\})");
  std::vector<Circuit> circuits;
  Circuit circuit{};
  for (std::sregex_iterator match(header.begin(), header.end(), row), end; match != end; ++match) {
    const auto number = [&](int group, int base = 10) {
      return static_cast<std::uint8_t>(std::stoi(match->str(group), nullptr, base));
    };
    if ((*match)[1].matched) {
      circuit.gates.push_back({number(1, 16), {number(2), number(3), number(4)}});
    } else {
      circuit.outputs = {number(5), number(6), number(7), number(8)};
      circuits.push_back(std::exchange(circuit, {}));
    }
  }
  return circuits;
}

using LongSboxSearch = ShellTest;

TEST_F(LongSboxSearch, WritesRightCircuitsInTheKernelsForm) {
  std::vector<Circuit> circuits = circuits_in(output_of("roundfold-sboxes 1 | tee found.hpp"));
  ASSERT_EQ(circuits.size(), 3 * 16);
  for (std::size_t i = 0; i < circuits.size(); ++i) {
    const Sbox& sbox = cpu::serpent_sboxes[i % 8];
    const bool is_inverse = i % 16 >= 8;
    if (is_inverse) circuits[i].input_flips = sbox[0];
    EXPECT_TRUE(computes(circuits[i], is_inverse ? inverse_of(sbox) : sbox)) << i;
  }
  const std::string outline = "grep -vE '^  |^$' ";
  const fs::path kept = data_folder() / "sw/cpu/serpent_circuits.hpp";
  EXPECT_EQ(output_of(outline + "found.hpp"), output_of(outline + shell_quote(kept.string())));
}

}  // namespace
}  // namespace roundfold::sboxes
