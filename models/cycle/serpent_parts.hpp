// What the wide and the folded Serpent models share.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "models/cycle/core.hpp"
#include "models/reference/serpent.hpp"

namespace roundfold::serpent {

// Lists the probes of one module or generate block of the RTL.
class Scope {
 public:
  Scope(std::vector<Probe>& list, std::string path) : list_(list), path_(std::move(path)) {}

  [[nodiscard]] Scope in(const std::string& name) const { return {list_, path_ + name + "."}; }

  [[nodiscard]] Scope in(const std::string& name, std::size_t index) const {
    return in(name + "[" + std::to_string(index) + "]");
  }

  template <typename Value>
  Probe& add(const std::string& name, const Value& value) const {
    return list_.emplace_back(Probe{path_ + name, &value, sizeof value});
  }

  // For a register whose size depends on the parameters.
  void add(const std::string& name, const std::uint32_t& value, std::size_t bits) const {
    add(name, value).bytes = std::bit_ceil((bits + 7) / 8);
  }

 private:
  std::vector<Probe>& list_;
  std::string path_;
};

inline PortWidths serpent_ports(std::size_t key_bits, std::size_t block_bits) {
  return {{"clk_i", 1},
          {"rst_ni", 1},
          {"wipe_i", 1},
          {"key_valid_i", 1},
          {"key_ready_o", 1},
          {"key_data_i", key_bits},
          {"key_last_i", 1},
          {"key_bits_i", std::bit_width(key_bits)},
          {"in_valid_i", 1},
          {"in_ready_o", 1},
          {"in_data_i", block_bits},
          {"in_last_i", 1},
          {"in_decrypt_i", 1},
          {"out_valid_o", 1},
          {"out_ready_i", 1},
          {"out_data_o", block_bits},
          {"out_last_o", 1}};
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
