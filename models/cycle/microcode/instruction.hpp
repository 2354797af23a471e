// The instructions of rf_hpc_engine. Each combines a shifted source into a destination.
#pragma once

#include <cstddef>
#include <cstdint>

namespace roundfold::hpc::microcode {

// Those from `move` on set the flags, and those before `test` write their result too.
enum class Operation : std::uint8_t {
  jump,       // the destination's field is the condition
  call,       // likewise
  ret,        // from at most three calls deep
  index,      // index = the source, unshifted, xor the destination's field
  add_index,  // index += the source, unshifted
  bank,       // chooses a table
  accept,     // raises ready: for a key if the destination's field is 1, and else for a block
  offer,      // sends the source out; the destination's field is {error, last}
  move,
  bit_xor,
  bit_or,
  bit_and,
  add,
  subtract,
  test,     // and
  compare,  // subtract
};

// A destination has one of the first three.
enum class Mode : std::uint8_t {
  direct = 0,   // the register `field`
  indexed = 1,  // the register `field` + index
  table = 2,    // word `field` + index, modulo 256, of the chosen table
  immediate = 4,
  port = 5,
  constant = 6,
  indexed_constant = 7,  // `field` + index modulo 16
};

// The distance is the amount, plus these bits of the index, modulo 64.
enum class Shift : std::uint8_t { fixed, by_low_index, by_index, rotating };

// Of the low 20 bits of the last result. Bit 0 asks for zero, bit 1 for negative, bit 2 inverts.
enum class Condition : std::uint8_t {
  zero = 1,
  negative = 2,
  not_positive = 3,
  always = 4,
  not_zero = 5,
  not_negative = 6,
  positive = 7,
};

// The fields of a `port` source.
enum class Port : std::uint8_t {
  in_data,
  key_data,
  in_valid,
  key_valid,
  setting,
  status,   // of the beat that passed at the last `accept`, or 0 if none did
  refused,  // whether any beat of its key or block has been illegal
  decrypt,  // as the block's first beat asked
};

inline constexpr unsigned status_bits = 0x7F;  // how many count, so 64 unless the beat is last
inline constexpr unsigned status_last = 0x80;
inline constexpr unsigned status_valid = 0x100;

inline constexpr std::size_t register_count = 56;  // the block's words follow them
inline constexpr std::size_t flag_bits = 20;

struct Operand {
  Mode mode = Mode::direct;
  std::uint8_t field = 0;
  Shift shift = Shift::fixed;
  bool left = false;
  std::uint8_t amount = 0;
};

struct Instruction {
  Operation operation = Operation::jump;
  Operand destination{};
  Operand source{};

  // Of a jump or call.
  [[nodiscard]] constexpr std::size_t target() const {
    return std::size_t{source.amount} % 8 * 256 + source.field;
  }

  [[nodiscard]] constexpr std::uint32_t encoded() const {
    std::uint32_t word = 0;
    const auto append = [&](auto value, int bits) {
      word = word << bits | static_cast<std::uint32_t>(value);
    };
    append(operation, 4);
    append(destination.mode, 2);
    append(destination.field, 6);
    append(source.mode, 3);
    append(source.field, 8);
    append(source.shift, 2);
    append(source.left, 1);
    append(source.amount, 6);
    return word;
  }
};

}  // namespace roundfold::hpc::microcode
