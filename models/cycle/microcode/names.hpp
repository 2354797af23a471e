// What the microcode keeps in each register and constant, and the idioms that its parts share.
#pragma once

#include "models/cycle/microcode/program.hpp"

namespace roundfold::hpc::microcode {

constexpr Operand reg(std::size_t number) {
  return {Mode::direct, static_cast<std::uint8_t>(number)};
}

// The spice is in registers 0 to 7, and the block follows the last register.
inline constexpr Operand indexed_spice{Mode::indexed, 0};
inline constexpr Operand indexed_word{Mode::indexed, register_count};
constexpr Operand spice(std::size_t j) { return reg(j); }
constexpr Operand word(std::size_t j) { return reg(register_count + j); }

// Temporaries, and the specification's variables.
inline constexpr Operand t = reg(8), u = reg(9), v = reg(10), z = reg(11);
inline constexpr Operand y = reg(12), r = reg(13), q = reg(14), n = reg(15);

// What `measure` works out from n: the number of the last word, the bits of it that count, pi + n.
inline constexpr Operand last = reg(16), mask = reg(17), pi_plus_n = reg(18);

// Registers from these on belong to the main loop, and to the sub-cipher that is running.
inline constexpr std::size_t first_main_register = 20;
inline constexpr std::size_t first_cipher_register = 32;

inline constexpr Operand pi_word{Mode::constant, 0}, e_word{Mode::constant, 1};
inline constexpr Operand rho_word{Mode::constant, 2}, ones{Mode::constant, 3};
inline constexpr Operand even_bits{Mode::constant, 4};

// Sixteen nibbles each: what a permutation or its inverse changes in a nibble, and the entry of PA
// or PB that leads to one.
inline constexpr Operand p1_change{Mode::constant, 5}, p1_undoing{Mode::constant, 6};
inline constexpr Operand p2_change{Mode::constant, 7}, p2_undoing{Mode::constant, 8};
inline constexpr Operand pa_origin{Mode::constant, 9}, pb_origin{Mode::constant, 10};

inline constexpr Operand indexed_polynomial{Mode::indexed_constant, 16};
inline constexpr Operand indexed_pa{Mode::indexed_constant, 32};
inline constexpr Operand indexed_pb{Mode::indexed_constant, 48};

// Puts the nibble of `nibbles` that the low four bits of `x` pick at the bottom of t.
inline Code pick_nibble(Operand nibbles, Operand x) {
  return {set(t, x << 2), index(t), set(t, nibbles >> by_index())};
}

// `step` changes x by an entry that its low four bits pick.
inline Code by_low_nibble(Operand x, const Code& step, Operand origin) {
  return undone_by({index(x), step}, {pick_nibble(origin, x), index(t), inverse(step)});
}

// x ^= x >> distance, for a narrow x of at most twice that many bits.
inline Code fold(Operand x, Operand distance) {
  return given({x &= mask, index(distance)}, x ^= x >> by_index());
}

// `body` may leave surplus bits in x.
inline Code narrow(Operand x, const Code& body, Operand bits = mask) {
  return around({}, body, x &= bits);
}

// Each sub-cipher works on the block in place, with the table that has been chosen.
Code short_cipher();
Code medium_cipher();
Code long_cipher();
Code extended_cipher(Program& program);
Code tiny_cipher(Program& program, const Code& measure, const Code& medium, const Code& long_one);

// Makes the table in bank `target` from the key of n bits in bank 0, whose other words are zero.
Code key_expansion(Operand sub_cipher, Operand target, Revision revision);

}  // namespace roundfold::hpc::microcode
