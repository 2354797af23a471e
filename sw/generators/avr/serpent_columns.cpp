#include "sw/generators/avr/serpent.hpp"
#include "sw/generators/avr/serpent_circuits.hpp"
#include "sw/generators/avr/two_address.hpp"
#include "sw/generators/avr/words.hpp"

namespace roundfold::generators::avr {
namespace {

constexpr Register first_slot = 18;

void complement(Listing& out, unsigned flips) {
  for (int i = 0; i < 4; ++i) {
    if ((flips >> i & 1) != 0) out.op("com r{}", first_slot + i);
  }
}

void write_sbox(Listing& out, const sboxes::Circuit& circuit, unsigned output_flips) {
  const SlotProgram program = two_address_program(circuit);
  complement(out, circuit.input_flips);
  for (const auto& [mnemonic, target, source] : program.instructions) {
    out.op("{} r{}, r{}", mnemonic, first_slot + target, first_slot + source);
  }
  Word outputs;
  for (const auto slot : program.outputs) outputs.push_back(first_slot + static_cast<int>(slot));
  move_all(out, outputs, consecutive(first_slot, 4), 0);
  complement(out, output_flips);
  out.op("ret");
}

void write_row(Listing& out, Direction direction) {
  out.blank();
  out.line("routine {}", direction == Direction::encrypt ? "sboxes" : "inverse_sboxes");
  for (std::size_t sbox = 0; sbox < 8; ++sbox) out.op("rjmp {}f", sbox);
  for (std::size_t sbox = 0; sbox < 8; ++sbox) {
    auto [wanted, opposite] = serpent_circuits(sbox);
    if (direction == Direction::decrypt) std::swap(wanted, opposite);
    out.label("{}", sbox);
    write_sbox(out, wanted, opposite.input_flips);
  }
}

}  // namespace

std::string serpent_column_sboxes() {
  Listing out;
  write_row(out, Direction::encrypt);
  write_row(out, Direction::decrypt);
  return out.text();
}

}  // namespace roundfold::generators::avr
