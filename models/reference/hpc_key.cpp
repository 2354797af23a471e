// HPC's key expansion.
#include <algorithm>
#include <bit>

#include "models/reference/hpc_parts.hpp"

namespace roundfold::hpc {

Table fill_table(std::size_t sub_cipher, std::size_t key_bits) {
  Table table{pi + sub_cipher, e * key_bits, std::rotl(rho, static_cast<int>(sub_cipher))};
  for (std::size_t i = 3; i < table.size(); ++i) {
    table[i] = table[i - 1] + (table[i - 2] ^ std::rotr(table[i - 3], 23));
  }
  return table;
}

void stir_step(StirState& state, Table& table, std::size_t i, std::size_t pass, Revision revision) {
  auto& [s0, s1, s2, s3, s4, s5, s6, s7] = state;
  s0 ^= (table[i] ^ look_up(table, i + 83)) + look_up(table, s0);
  if (revision == Revision::v1999) s2 += table[i];
  s1 += s0;
  s3 ^= s2;
  s5 -= s4;
  s7 ^= s6;
  s3 += s0 >> 13;
  s4 ^= s1 << 11;
  s5 ^= s3 << (s1 % 32);
  s6 += s2 >> 17;
  s7 |= s3 + s4;
  s2 -= s5;
  s0 -= s6 ^ i;
  s1 ^= s5 + pi;
  s2 = (s2 + (s7 >> pass)) ^ s1;
  s4 -= s3;
  s6 ^= s5;
  s0 += s7;
  table[i] = s2 + s6;
}

void stir(Table& table, Revision revision, Backup backup) {
  StirState state{};
  std::copy(table.end() - state.size(), table.end(), state.begin());
  const std::size_t passes = stir_passes + extra_passes(backup);
  for (std::size_t pass = 0; pass < passes; ++pass) {
    for (std::size_t i = 0; i < table.size(); ++i) stir_step(state, table, i, pass, revision);
  }
}

Table expand_key(std::size_t sub_cipher, std::span<const std::uint8_t> key, std::size_t key_bits,
                 Revision revision, Backup backup) {
  require(sub_cipher >= tiny_cipher && sub_cipher <= extended_cipher,
          "HPC's sub-ciphers are numbered 1 to 5");
  const Words words = load_little_endian(key, key_bits);
  Table table = fill_table(sub_cipher, key_bits);
  std::span<const Word> rest = words;
  do {
    const std::size_t chunk = std::min(rest.size(), key_chunk_words);
    for (std::size_t j = 0; j < chunk; ++j) table[j] ^= rest[j];
    stir(table, revision, backup);
    rest = rest.subspan(chunk);
  } while (!rest.empty());
  return table;
}

}  // namespace roundfold::hpc
