// What the wide and the folded Serpent models share.
#pragma once

#include <bit>

#include "models/cycle/beat_rules.hpp"
#include "models/cycle/core_ports.hpp"
#include "models/cycle/probe_scope.hpp"
#include "models/reference/serpent.hpp"

namespace roundfold::serpent {

// What a simulator spends on a register of up to 64 bits.
constexpr std::size_t bytes_for(std::size_t bits) { return std::bit_ceil((bits + 7) / 8); }

inline PortWidths serpent_ports(std::size_t key_bits, std::size_t block_bits) {
  return core_ports(key_bits, block_bits, block_bits,
                    {{"key_bits_i", std::bit_width(key_bits)}, {"in_decrypt_i", 1}});
}

// rf_serpent_key_check.
inline bool is_legal_key_length(std::size_t width, bool last, std::size_t bits) {
  return BeatRules{width}.allow(last, bits) && (!last || bits != 0);
}

// rf_serpent_pad, on a port of up to 32 bytes.
inline Prekeys padded(const Beat& beat, std::size_t count) {
  std::array<std::uint8_t, most_key_bytes> bytes{};
  for (std::size_t i = 0; i < bytes.size() && i <= count; ++i) {
    bytes[i] = static_cast<std::uint8_t>(i == count ? 1 : beat[i / 8] >> (8 * (i % 8)));
  }
  return load_little_endian<8>(bytes);
}

constexpr std::uint32_t low_bits(std::uint64_t value, std::size_t bits) {
  return static_cast<std::uint32_t>(value & ((std::uint64_t{1} << bits) - 1));
}

// Each word moves down by `columns`, and takes the low columns of `entering` at its top.
constexpr Block shift_columns(Block words, const Block& entering, std::size_t columns) {
  for (std::size_t j = 0; j < 4; ++j) {
    words[j] = words[j] >> columns | entering[j] << (32 - columns);
  }
  return words;
}

}  // namespace roundfold::serpent
