// HPC's key expansion.
#include <algorithm>
#include <bit>

#include "sw/cpu/byte_order.hpp"
#include "sw/cpu/hpc_kernels.hpp"

namespace roundfold::cpu {
namespace {

constexpr std::uint64_t hpc_e = 2718281828459045235U;
constexpr std::uint64_t hpc_rho = 14142135623730950488U;
constexpr std::uint64_t chunk_bits = 8192;

void stir(std::uint64_t* table, const HpcKey& key) {
  const std::uint64_t repair = key.repaired ? ~std::uint64_t{0} : 0;
  std::uint64_t a = table[248], b = table[249], c = table[250], d = table[251];
  std::uint64_t e = table[252], f = table[253], g = table[254], h = table[255];
  for (std::size_t pass = 0; pass < 3 + key.extra_passes; ++pass) {
    for (std::size_t i = 0; i < hpc_table_words; ++i) {
      a ^= (table[i] ^ table[(i + 83) % hpc_table_words]) + table[a % hpc_table_words];
      c += table[i] & repair;
      b += a;
      d = (d ^ c) + (a >> 13);
      f = (f - e) ^ (d << (b % 32));
      e ^= b << 11;
      h = (h ^ g) | (d + e);
      g += c >> 17;
      a += h - (g ^ i);
      b ^= f + hpc_pi;
      c = (c - f + (h >> pass)) ^ b;
      e -= d;
      g ^= f;
      table[i] = c + g;
    }
  }
}

// The word that starts at bit `at`.
std::uint64_t key_word(const HpcKey& key, std::uint64_t at) {
  const std::uint64_t bits = std::min<std::uint64_t>(key.bits - at, 64);
  return load_little_endian(&key.bytes[at / 8], (bits + 7) / 8) & ~std::uint64_t{0} >> (64 - bits);
}

void derive_parts(std::uint64_t* table) {
  for (std::size_t i = hpc_table_words; i < hpc_shifted_words_at; ++i) {
    table[i] = table[i % hpc_table_words];
  }
  auto* low_bytes = reinterpret_cast<std::uint8_t*>(&table[hpc_low_bytes_at]);
  for (std::size_t i = 0; i < hpc_table_words; ++i) {
    table[hpc_shifted_words_at + i] = table[i] << 8;
    low_bytes[i] = static_cast<std::uint8_t>(table[i]);
  }
  for (std::size_t r = 0; r < 8; ++r) {
    const std::uint64_t key = table[hpc_medium_bits + 16 + r];
    table[hpc_spread_keys_at + r] = key + (key << 22);
  }
}

}  // namespace

void hpc_expand_key(const HpcKey& key, std::size_t sub_cipher, std::uint64_t* table) {
  table[0] = hpc_pi + sub_cipher;
  table[1] = hpc_e * key.bits;
  table[2] = std::rotl(hpc_rho, static_cast<int>(sub_cipher));
  for (std::size_t i = 3; i < hpc_table_words; ++i) {
    table[i] = table[i - 1] + (table[i - 2] ^ std::rotr(table[i - 3], 23));
  }

  for (std::uint64_t start = 0; start == 0 || start < key.bits; start += chunk_bits) {
    const std::uint64_t end = std::min(key.bits, start + chunk_bits);
    for (std::uint64_t at = start; at < end; at += 64)
      table[(at - start) / 64] ^= key_word(key, at);
    stir(table, key);
  }
  derive_parts(table);
}

}  // namespace roundfold::cpu
