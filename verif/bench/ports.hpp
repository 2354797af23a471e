// Where each RTL port lies in Inputs and Outputs.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <string_view>

#include "models/cycle/core.hpp"

namespace roundfold {

// Verilator keeps a signal in whole bytes or 32-bit words, lowest first. The bench copies and
// compares those bytes directly, which gives the same value only on a little-endian host.
static_assert(std::endian::native == std::endian::little);

struct PortField {
  std::string_view name;
  std::size_t offset;
  std::size_t bytes;
};

inline constexpr auto input_fields = std::to_array<PortField>({
    {"rst_ni", offsetof(Inputs, rst_n), sizeof(Inputs::rst_n)},
    {"wipe_i", offsetof(Inputs, wipe), sizeof(Inputs::wipe)},
    {"key_valid_i", offsetof(Inputs, key_valid), sizeof(Inputs::key_valid)},
    {"key_last_i", offsetof(Inputs, key_last), sizeof(Inputs::key_last)},
    {"key_bits_i", offsetof(Inputs, key_bits), sizeof(Inputs::key_bits)},
    {"key_data_i", offsetof(Inputs, key_data), sizeof(Inputs::key_data)},
    {"in_valid_i", offsetof(Inputs, in_valid), sizeof(Inputs::in_valid)},
    {"in_last_i", offsetof(Inputs, in_last), sizeof(Inputs::in_last)},
    {"in_decrypt_i", offsetof(Inputs, in_decrypt), sizeof(Inputs::in_decrypt)},
    {"in_id_i", offsetof(Inputs, in_id), sizeof(Inputs::in_id)},
    {"in_bits_i", offsetof(Inputs, in_bits), sizeof(Inputs::in_bits)},
    {"in_data_i", offsetof(Inputs, in_data), sizeof(Inputs::in_data)},
    {"in_tweak_i", offsetof(Inputs, in_tweak), sizeof(Inputs::in_tweak)},
    {"out_ready_i", offsetof(Inputs, out_ready), sizeof(Inputs::out_ready)},
});

inline constexpr auto output_fields = std::to_array<PortField>({
    {"out_valid_o", offsetof(Outputs, out_valid), sizeof(Outputs::out_valid)},
    {"out_last_o", offsetof(Outputs, out_last), sizeof(Outputs::out_last)},
    {"out_error_o", offsetof(Outputs, out_error), sizeof(Outputs::out_error)},
    {"out_id_o", offsetof(Outputs, out_id), sizeof(Outputs::out_id)},
    {"out_data_o", offsetof(Outputs, out_data), sizeof(Outputs::out_data)},
    {"key_ready_o", offsetof(Outputs, key_ready), sizeof(Outputs::key_ready)},
    {"in_ready_o", offsetof(Outputs, in_ready), sizeof(Outputs::in_ready)},
});

template <typename Struct>
auto* field_of(Struct& pins, const PortField& field) {
  using Byte = std::conditional_t<std::is_const_v<Struct>, const std::byte, std::byte>;
  return reinterpret_cast<Byte*>(&pins) + field.offset;
}

}  // namespace roundfold
