// The Hasty Pudding Cipher, with every round step exposed. Written for reading. A key or block of n
// bits is a little-endian integer, in bytes or in words, and the surplus high bits of its last byte
// or word do not count. What is out of range throws std::invalid_argument.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace roundfold::hpc {

using Word = std::uint64_t;
using Words = std::vector<Word>;
using Table = std::array<Word, 256>;
using Spice = std::array<Word, 8>;

inline constexpr std::size_t rounds = 8;
inline constexpr std::size_t spice_bytes = sizeof(Spice);

// They differ in one step of the key expansion, which repairs Wagner's equivalent keys.
enum class Revision { v1999, v1998 };

// Constants

inline constexpr Word pi = 3141592653589793238U;
inline constexpr Word e = 2718281828459045235U;
inline constexpr Word rho = 14142135623730950488U;

// Entry j of PA is a piece of pi, xor j; no bit above the 15th is ever used.
inline constexpr std::array<Word, 16> pa{0x08D3 ^ 0,  0x7344 ^ 1,  0x31D0 ^ 2,  0x6C89 ^ 3,
                                         0x1377 ^ 4,  0x0C6C ^ 5,  0x50DD ^ 6,  0xFB1B ^ 7,
                                         0x7E96 ^ 8,  0x3D7E ^ 9,  0xB658 ^ 10, 0x59B5 ^ 11,
                                         0x38EF ^ 12, 0xBC2A ^ 13, 0xA991 ^ 14, 0x8032 ^ 15};

// Entry j of PB is a piece of e, less j.
inline constexpr std::array<Word, 16> pb{
    0xB7E151628AED2A6A - 0,  0xBF7158809CF4F3C7 - 1,  0x62E7160F38B4DA56 - 2,
    0xA784D9045190CFEF - 3,  0x324E7738926CFBE5 - 4,  0xF4BF8D8D8C31D763 - 5,
    0xDA06C80ABB1185EB - 6,  0x4F7C7B5757F59584 - 7,  0x90CFD47D7C19BB42 - 8,
    0x158D9554F7B46BCE - 9,  0x8A9A276BCFBFA1C8 - 10, 0xE5AB6ADD835FD1A0 - 11,
    0x86D1BF275B9B241D - 12, 0xF0D3D37BE67008E1 - 13, 0x0FF8EC6D31BEB5CC - 14,
    0xEB64749A47DFDFB9 - 15};

using NibblePermutation = std::array<std::uint8_t, 16>;
inline constexpr NibblePermutation p1{11, 12, 7, 14, 9, 1, 13, 0, 5, 8, 10, 6, 15, 4, 2, 3};
inline constexpr NibblePermutation p2{3, 4, 12, 9, 0, 15, 13, 10, 8, 6, 5, 1, 14, 7, 11, 2};

// The smallest primitive binary polynomial of each degree, from 4 up.
inline constexpr std::array<Word, 32> polynomials{
    0,         0,         0,         0,         0x13,       0x25,       0x43,       0x83,
    0x11D,     0x211,     0x409,     0x805,     0x1053,     0x201B,     0x402B,     0x8003,
    0x1002D,   0x20009,   0x40027,   0x80027,   0x100009,   0x200005,   0x400003,   0x800021,
    0x100001B, 0x2000009, 0x4000047, 0x8000027, 0x10000009, 0x20000005, 0x40000053, 0x80000009};

// 16 GiB, where the polynomials end.
inline constexpr std::size_t most_block_bits = std::size_t{64} << (polynomials.size() - 1);

// Bits, bytes and words

constexpr std::size_t bytes_in(std::size_t bits) { return bits / 8 + (bits % 8 != 0 ? 1 : 0); }
constexpr std::size_t words_in(std::size_t bits) { return bits / 64 + (bits % 64 != 0 ? 1 : 0); }

// Of the bits that count in the last word.
constexpr Word last_word_mask(std::size_t bits) { return ~Word{0} >> ((64 - bits % 64) % 64); }

constexpr Word look_up(const Table& table, Word index) { return table[index % 256]; }

// `bytes` has just the bytes that hold `bits`. Both clear the surplus bits of what they write.
Words load_little_endian(std::span<const std::uint8_t> bytes, std::size_t bits);
void store_little_endian(std::span<const Word> words, std::size_t bits,
                         std::span<std::uint8_t> bytes);

// From at most 64 bytes, padded with zeros.
Spice load_spice(std::span<const std::uint8_t> bytes);

// Sub-ciphers and backup

inline constexpr std::size_t tiny_cipher = 1;
inline constexpr std::size_t short_cipher = 2;
inline constexpr std::size_t medium_cipher = 3;
inline constexpr std::size_t long_cipher = 4;
inline constexpr std::size_t extended_cipher = 5;

constexpr std::size_t sub_cipher_for(std::size_t block_bits) {
  if (block_bits <= 35) return tiny_cipher;
  if (block_bits <= 64) return short_cipher;
  if (block_bits <= 128) return medium_cipher;
  return block_bits <= 512 ? long_cipher : extended_cipher;
}

// The author's packed number. Hex digit 1 adds passes to the key expansion, digits 2 to 6 add
// cycles to the five sub-ciphers, and digit 0 adds to all six.
using Backup = std::uint32_t;
inline constexpr Backup most_backup = 0xFFFFFFF;

std::size_t extra_passes(Backup backup);
std::size_t extra_cycles(Backup backup, std::size_t sub_cipher);

// Key expansion

inline constexpr std::size_t stir_passes = 3;
inline constexpr std::size_t key_chunk_words = 128;

using StirState = std::array<Word, 8>;

// The table before any of the key is in it.
Table fill_table(std::size_t sub_cipher, std::size_t key_bits);

// Replaces word `i` of the table, and moves the registers on.
void stir_step(StirState& state, Table& table, std::size_t i, std::size_t pass, Revision revision);
void stir(Table& table, Revision revision, Backup backup = 0);

Table expand_key(std::size_t sub_cipher, std::span<const std::uint8_t> key, std::size_t key_bits,
                 Revision revision = Revision::v1999, Backup backup = 0);

// Round steps

// What stays the same throughout a block.
struct Context {
  const Table& table;
  const Spice& spice;
  std::size_t bits;
};

// The registers of Medium, Long and Extended. Only `y` can be narrower than a word. Medium uses one
// of the others, and Long one for each word of the block but the last.
struct State {
  std::array<Word, 7> x{};
  Word y = 0;

  bool operator==(const State&) const = default;
};

Word short_round(Word x, std::size_t r, const Context& context);
Word inverse_short_round(Word x, std::size_t r, const Context& context);

State medium_round(State state, std::size_t r, const Context& context);
State inverse_medium_round(State state, std::size_t r, const Context& context);

State long_round(State state, std::size_t r, const Context& context);
State inverse_long_round(State state, std::size_t r, const Context& context);

// Extended's step, in which `y` stands for word `q` of the block.
State mix(State state, std::size_t q, std::size_t r, const Context& context);
State inverse_mix(State state, std::size_t q, std::size_t r, const Context& context);

// The indices from 8 to `words` - 1, in the order of Extended's pass 0, 1 or 2.
std::vector<std::uint32_t> visiting_order(std::size_t pass, std::size_t words);

// The words that steer Tiny in one backup cycle. They do not depend on the data.
Words control_words(const Context& context, std::size_t cycle = 0);

// For a block of one bit: it is flipped if this is 1.
Word tiny_flip(Word control_0, Word control_1);

// For blocks of 2 to 35 bits: each control word steers `steps` steps, and moves right by `shift`
// bits after each.
struct TinyPace {
  std::size_t shift;
  std::size_t steps;
};
TinyPace tiny_pace(std::size_t bits);

// `t` is what is left of control word `i`.
Word tiny_step(Word x, Word t, std::size_t i, const Context& context);
Word inverse_tiny_step(Word x, Word t, std::size_t i, const Context& context);

// Whole blocks

// Backup cycle number `cycle` alone, in place; cycle 0 is the cipher without backup.
// `after_step` is told of each step as it ends. Tiny and Extended count as one.
void encrypt_cycle(std::span<Word> block, const Context& context, std::size_t cycle = 0,
                   const std::function<void(const std::string&)>& after_step = {});
void decrypt_cycle(std::span<Word> block, const Context& context, std::size_t cycle = 0);

// `table` is that of the sub-cipher for `bits`. Input and output have just the bytes that hold the
// block, and may be the same. The output's surplus bits are 0.
void encrypt(const Table& table, const Spice& spice, std::size_t bits,
             std::span<const std::uint8_t> input, std::span<std::uint8_t> output,
             Backup backup = 0);
void decrypt(const Table& table, const Spice& spice, std::size_t bits,
             std::span<const std::uint8_t> input, std::span<std::uint8_t> output,
             Backup backup = 0);

}  // namespace roundfold::hpc
