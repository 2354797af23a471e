// Grøstl, by Gauravaram, Knudsen, Matusiewicz, Mendel, Rechberger, Schläffer and Thomsen, as
// changed for the final round. A column of the state is a word, with row 0 in its lowest byte.
#include "models/reference/finalists/groestl.hpp"

#include "models/reference/finalists/blocks.hpp"

namespace roundfold::finalists {
namespace {

// What a byte in each row adds to its column, through the S-box and MixBytes.
constexpr auto tables = [] {
  std::array<std::array<std::uint64_t, 256>, 8> by_row{};
  for (std::size_t byte = 0; byte < 256; ++byte) {
    const groestl::Column column{groestl::substitute(static_cast<std::uint8_t>(byte))};
    const std::uint64_t mixed = load_little_endian(groestl::mix_bytes(column).data());
    for (int row = 0; row < 8; ++row) by_row[row][byte] = std::rotl(mixed, 8 * row);
  }
  return by_row;
}();

enum class Permutation { p, q };

template <std::size_t Columns>
class Groestl {
 public:
  static constexpr std::size_t digest_bits = 32 * Columns;
  static constexpr std::size_t block_bytes = 8 * Columns;

  // The state starts as the digest's size, big-endian.
  Groestl() { chain_.back() = std::uint64_t{digest_bits / 256} << 48; }

  void absorb(const std::uint8_t* block) {
    State message;
    for (std::size_t j = 0; j < Columns; ++j) message[j] = load_little_endian(block + 8 * j);
    const State p = permute<Permutation::p>(sum(chain_, message));
    const State q = permute<Permutation::q>(message);
    chain_ = sum(chain_, sum(p, q));
  }

  void finish(Tail<block_bytes>& tail, Digest digest) {
    constexpr std::size_t block_bits = 8 * block_bytes;
    const std::size_t blocks = tail.bits + 65 > block_bits ? 2 : 1;
    tail.set_bit(tail.bits);
    tail.end_with(blocks, tail.message_bits / block_bits + blocks);
    for (std::size_t i = 0; i < blocks; ++i) absorb(tail.block(i));

    const State output = sum(chain_, permute<Permutation::p>(chain_));
    store_little_endian(std::span(output).last(digest_bits / 64), digest);
  }

 private:
  using State = std::array<std::uint64_t, Columns>;
  using Shifts = std::array<std::size_t, 8>;

  static constexpr std::size_t rounds = Columns == 8 ? 10 : 14;
  static constexpr std::size_t longest_shift = Columns == 8 ? 7 : 11;
  static constexpr Shifts p_shifts{0, 1, 2, 3, 4, 5, 6, longest_shift};
  static constexpr Shifts q_shifts{1, 3, 5, longest_shift, 0, 2, 4, 6};

  static State sum(State a, const State& b) {
    for (std::size_t j = 0; j < Columns; ++j) a[j] ^= b[j];
    return a;
  }

  template <Permutation Which>
  static State permute(State x) {
    constexpr Shifts shifts = Which == Permutation::p ? p_shifts : q_shifts;
    for (std::uint64_t round = 0; round < rounds; ++round) {
      State y;
#pragma GCC unroll 16
      for (std::size_t j = 0; j < Columns; ++j) {
        const std::uint64_t constant = 16 * j ^ round;
        y[j] = x[j] ^ (Which == Permutation::p ? constant : ~(constant << 56));
      }
#pragma GCC unroll 16
      for (std::size_t j = 0; j < Columns; ++j) {
        x[j] = 0;
#pragma GCC unroll 8
        for (std::size_t row = 0; row < 8; ++row) {
          x[j] ^= tables[row][y[(j + shifts[row]) % Columns] >> (8 * row) & 0xFF];
        }
      }
    }
    return x;
  }

  State chain_{};
};

}  // namespace

Hashes groestl_hashes() {
  return {
      describe<Groestl<8>>(
          "groestl-256", "groestl.cpp",
          competition_answers("1a52d11d550039be16107f9c58db9ebcc417f16f736adb2502567119f0083467",
                              "f0b8bceb19a1964e8a563403d2c41aefc2c6cf067998665a01494fbcc2141c15",
                              "3f0c1e7d29cd2df17fcaf8ca094430f4425778c5a034ea17ac1867938404443f")),
      describe<Groestl<16>>(
          "groestl-512", "groestl.cpp",
          competition_answers("6d3ad29d279110eef3adbd66de2a0345a77baede1557f5d099fce0c03d6dc2ba"
                              "8e6d4a6633dfbd66053c20faa87d1a11f39a7fbe4a6c2f009801370308fc4ad8",
                              "af564554dcf79ceac23439475e7d905be88066d0a4e5b198273656e6dccb6a4c"
                              "ce23c19e6a963c2be326256e463094eb8f72f39c35984a2ef9ec3c76232f2a3c",
                              "bb6e42f68aaa6f93ab604893681b32446a615a7f9e29506b2ce5b435bb8795a9"
                              "9b68881e8700cf64ad72cfac474fc7903dcf5b36309e7cd74a22abc678519c46"))};
}

}  // namespace roundfold::finalists
