#include "sw/sboxes/circuit.hpp"

#include <algorithm>

namespace roundfold::sboxes {
namespace {

Circuit parse_circuit(std::string_view text, std::uint8_t input_flips) {
  const std::string_view gates = text.substr(0, text.rfind(' '));
  const std::string_view outputs = text.substr(gates.size() + 1);
  const auto signal = [](char letter) { return static_cast<std::uint8_t>(letter - 'a'); };
  Circuit circuit{.gates = {}, .outputs = {}, .input_flips = input_flips};
  for (std::size_t at = 0; at < gates.size(); at += sizeof "a^b") {
    const std::uint8_t unless_xor = gates[at + 1] == '&' ? a_and_b : a_or_b;
    const std::uint8_t second = signal(gates[at + 2]);
    circuit.gates.push_back(
        {gates[at + 1] == '^' ? a_xor_b : unless_xor, {signal(gates[at]), second, second}});
  }
  std::ranges::transform(outputs, circuit.outputs.begin(), signal);
  return circuit;
}

}  // namespace

CircuitPair WrittenPair::parse(const Sbox& sbox) const {
  return {parse_circuit(forward, input_flips), parse_circuit(inverse, sbox[input_flips])};
}

Sbox inverse_of(const Sbox& sbox) {
  Sbox inverse{};
  for (std::uint8_t input = 0; input < 16; ++input) inverse[sbox[input]] = input;
  return inverse;
}

TruthTable evaluate(std::uint8_t function, TruthTable a, TruthTable b, TruthTable c) {
  const auto choose = [](unsigned by, unsigned if_clear, unsigned if_set) {
    return if_clear ^ (by & (if_clear ^ if_set));
  };
  const auto by_c = [&](int bit) {
    return choose(c, -(function >> bit & 1U), -(function >> (bit + 1) & 1U));
  };
  return static_cast<TruthTable>(
      choose(a, choose(b, by_c(0), by_c(2)), choose(b, by_c(4), by_c(6))));
}

bool computes(const Circuit& circuit, const Sbox& sbox) {
  std::vector<TruthTable> signals(input_tables.begin(), input_tables.end());
  for (const auto& [function, inputs] : circuit.gates) {
    signals.push_back(
        evaluate(function, signals.at(inputs[0]), signals.at(inputs[1]), signals.at(inputs[2])));
  }
  for (std::size_t input = 0; input < 16; ++input) {
    unsigned output = sbox[circuit.input_flips];
    for (std::size_t j = 0; j < 4; ++j) {
      output ^= (signals.at(circuit.outputs[j]) >> input & 1U) << j;
    }
    if (output != sbox[input ^ circuit.input_flips]) return false;
  }
  return true;
}

}  // namespace roundfold::sboxes
