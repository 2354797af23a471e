// A circuit of bitwise gates that computes a 4-bit S-box.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace roundfold::sboxes {

using Sbox = std::array<std::uint8_t, 16>;

// Bit n is a signal's value when the S-box's input is n.
using TruthTable = std::uint16_t;

// Signals 0 to 3 are the inputs, and signal 4 + n is gate n.
inline constexpr std::size_t input_count = 4;
inline constexpr std::array<TruthTable, input_count> input_tables{0xAAAA, 0xCCCC, 0xF0F0, 0xFF00};

// Bit 4a + 2b + c of `function` is the output for the inputs a, b and c, as in x86's VPTERNLOG. A
// gate of two inputs ignores c.
struct Gate {
  std::uint8_t function;
  std::array<std::uint8_t, 3> inputs;
};

inline constexpr std::uint8_t a_and_b = 0xC0;
inline constexpr std::uint8_t a_or_b = 0xFC;
inline constexpr std::uint8_t a_xor_b = 0x3C;
inline constexpr std::uint8_t not_a_and_b = 0x0C;

// No gate makes a 1 of zeros, so none needs a complement. The circuit therefore gives
// S(x ^ input_flips) ^ S(input_flips), and a cipher folds both constants into its subkeys.
struct Circuit {
  std::vector<Gate> gates;  // each reads only earlier signals
  std::array<std::uint8_t, 4> outputs;
  std::uint8_t input_flips = 0;
};

// Each circuit's `input_flips` are the complements that the other leaves on its outputs. So one
// undoes the other exactly, and one set of subkeys with the flips folded in serves both directions.
struct CircuitPair {
  Circuit forward;
  Circuit inverse;
};

// A pair as a row of a table. A circuit is its gates and then its four outputs, as in
// "a^b e&c ... noqk", where a to d are the inputs and each gate makes the next letter.
struct WrittenPair {
  std::uint8_t input_flips;  // of the forward circuit
  std::string_view forward;
  std::string_view inverse;

  [[nodiscard]] CircuitPair parse(const Sbox& sbox) const;
};

Sbox inverse_of(const Sbox& sbox);

TruthTable evaluate(std::uint8_t function, TruthTable a, TruthTable b, TruthTable c);

// Whether it gives what is said above, on all 16 inputs.
bool computes(const Circuit& circuit, const Sbox& sbox);

}  // namespace roundfold::sboxes
