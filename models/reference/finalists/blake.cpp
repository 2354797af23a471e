// BLAKE, by Aumasson, Henzen, Meier and Phan, without salt. The final version differs from that of
// the competition's second round only in its number of rounds.
#include <bit>

#include "models/reference/finalists/blocks.hpp"

namespace roundfold::finalists {
namespace {

// The fractions of the square roots of the first eight primes.
constexpr std::array<std::uint64_t, 8> square_roots{
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

constexpr std::array<std::uint64_t, 16> fraction_of_pi{
    0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89,
    0x452821e638d01377, 0xbe5466cf34e90c6c, 0xc0ac29b7c97c50dd, 0x3f84d5b5b5470917,
    0x9216d5d98979fb1b, 0xd1310ba698dfb5ac, 0x2ffd72dbd01adfb7, 0xb8e1afed6a267e96,
    0xba7c9045f12c7f99, 0x24a19947b3916cf7, 0x0801f2e2858efc16, 0x636920d871574e69};

// clang-format off
constexpr std::array<std::array<std::uint8_t, 16>, 10> message_orders{{
    { 0,  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 12, 13, 14, 15},
    {14, 10,  4,  8,  9, 15, 13,  6,  1, 12,  0,  2, 11,  7,  5,  3},
    {11,  8, 12,  0,  5,  2, 15, 13, 10, 14,  3,  6,  7,  1,  9,  4},
    { 7,  9,  3,  1, 13, 12, 11, 14,  2,  6,  5, 10,  4,  0, 15,  8},
    { 9,  0,  5,  7,  2,  4, 10, 15, 14,  1, 11, 12,  6,  8,  3, 13},
    { 2, 12,  6, 10,  0, 11,  8,  3,  4, 13,  7,  5, 15, 14,  1,  9},
    {12,  5,  1, 15, 14, 13,  4, 10,  0,  7,  6,  3,  9,  2,  8, 11},
    {13, 11,  7, 14, 12,  1,  3,  9,  5,  0, 15,  4,  8,  6,  2, 10},
    { 6, 15, 14,  9, 11,  3,  0,  8, 12,  2, 13,  7,  1,  4, 10,  5},
    {10,  2,  8,  4,  7,  6,  1,  5, 15, 11,  9, 14,  3, 12, 13,  0}}};

// The four columns of the state, and then its four diagonals.
constexpr std::array<std::array<std::uint8_t, 4>, 8> quartets{{
    {0, 4,  8, 12}, {1, 5,  9, 13}, {2, 6, 10, 14}, {3, 7, 11, 15},
    {0, 5, 10, 15}, {1, 6, 11, 12}, {2, 7,  8, 13}, {3, 4,  9, 14}}};
// clang-format on

template <typename Word, std::size_t Rounds>
class Blake {
 public:
  static constexpr std::size_t word_bits = 8 * sizeof(Word);
  static constexpr std::size_t digest_bits = 8 * word_bits;
  static constexpr std::size_t block_bytes = 16 * sizeof(Word);

  Blake() {
    for (std::size_t i = 0; i < 8; ++i) {
      chain_[i] = static_cast<Word>(square_roots[i] >> (64 - word_bits));
    }
  }

  void absorb(const std::uint8_t* block) { compress(block, bits_absorbed_ += block_bits); }

  void finish(Tail<block_bytes>& tail, Digest digest) {
    constexpr std::size_t length_bits = 2 * word_bits;
    const std::size_t blocks = tail.bits + 2 + length_bits > block_bits ? 2 : 1;
    tail.set_bit(tail.bits);
    tail.set_bit(blocks * block_bits - length_bits - 1);
    tail.end_with(blocks, tail.message_bits);

    // A block of padding alone has the counter 0.
    compress(tail.block(0), tail.bits > 0 ? tail.message_bits : 0);
    if (blocks == 2) compress(tail.block(1), 0);
    for (std::size_t i = 0; i < 8; ++i) store_big_endian(chain_[i], &digest[i * sizeof(Word)]);
  }

 private:
  using Words = std::array<Word, 16>;

  static constexpr std::size_t block_bits = 8 * block_bytes;
  static constexpr bool is_wide = word_bits == 64;
  static constexpr std::array rotations =
      is_wide ? std::array{32, 25, 16, 11} : std::array{16, 12, 8, 7};

  static constexpr Words constants = [] {
    Words words{};
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::size_t end = (i + 1) * word_bits;
      words[i] = static_cast<Word>(fraction_of_pi[(end - 1) / 64] >> (end % 64));
    }
    return words;
  }();

  // Half of the function G.
  static void mix(Words& v, std::size_t step, std::size_t half, Word input) {
    const auto [a, b, c, d] = quartets[step];
    v[a] += v[b] + input;
    v[d] = std::rotr(v[d] ^ v[a], rotations[2 * half]);
    v[c] += v[d];
    v[b] = std::rotr(v[b] ^ v[c], rotations[2 * half + 1]);
  }

  void compress(const std::uint8_t* block, std::uint64_t counter) {
    Words m;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < 16; ++i) m[i] = load_big_endian<Word>(block + i * sizeof(Word));
    Words v;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
      v[i] = chain_[i];
      v[i + 8] = constants[i];
    }
    const auto low = static_cast<Word>(counter);
    const auto high = static_cast<Word>(is_wide ? 0 : counter >> 32);
    v[12] ^= low;
    v[13] ^= low;
    v[14] ^= high;
    v[15] ^= high;

    // Unrolled, so that every index is a constant.
#pragma GCC unroll 16
    for (std::size_t round = 0; round < Rounds; ++round) {
#pragma GCC unroll 8
      for (std::size_t step = 0; step < 8; ++step) {
        const std::size_t p = message_orders[round % 10][2 * step];
        const std::size_t q = message_orders[round % 10][2 * step + 1];
        mix(v, step, 0, m[p] ^ constants[q]);
        mix(v, step, 1, m[q] ^ constants[p]);
      }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) chain_[i] ^= v[i] ^ v[i + 8];
  }

  std::array<Word, 8> chain_;
  std::uint64_t bits_absorbed_ = 0;
};

}  // namespace

Hashes blake_hashes() {
  return {
      describe<Blake<std::uint32_t, 14>>(
          "blake-256", "blake.cpp",
          competition_answers("716f6e863f744b9ac22c97ec7b76ea5f5908bc5b2f67c61510bfc4751384ea7a",
                              "45bc790b0180778efe9fd0381528ba9e9ec4460685375e1283e519e338b4c55d",
                              "f2e3f93d6d23a16bf97a2ad32c3e1293de59805ee26277a04fe42f166570d296")),
      describe<Blake<std::uint64_t, 16>>(
          "blake-512", "blake.cpp",
          competition_answers("a8cfbbd73726062df0c6864dda65defe58ef0cc52a5625090fa17601e1eecd1b"
                              "628e94f396ae402a00acc9eab77b4d4c2e852aaaa25a636d80af3fc7913ef5b8",
                              "783a1850bc31594e382e346351cc004572288f1a12d95b6b52fc47a071033efd"
                              "7ad6fc0424c93b97708da15cf0482bb0afa1b289545ae6cbbcd2970611dabb46",
                              "e39234dcf3b22d9cc6286cd7fe8789ed72909f38fa4dbb2a544bc90ef2ded6bd"
                              "df257eebb700df2d6acb42198d8b45e13b3f3398903a6334ba058337560823f4")),
      describe<Blake<std::uint32_t, 10>>(
          "blake32-round2", "blake.cpp",
          competition_answers("73be7e1e0a7d0a2f0035edae62d4412ec43c0308145b5046849a53756bcda44b",
                              "d8b6e9e2700aa1dcd3692c662a2734600fa4a4376832af835ccf5991ff9f04c0",
                              "572821caaf7f5293487954f23499611adc1dfcd26ab6421c9ddecc7bd479f1bd")),
      describe<Blake<std::uint64_t, 14>>(
          "blake64-round2", "blake.cpp",
          competition_answers("223d88a8c8308c15d479d1668ba97b1b2737aad82debd7d05d32f77a13f82065"
                              "1c36fc9eb18e2101b8e992717e671400be6a7f158cdd64afed6f81e62bf15c37",
                              "8366d46a00ff46d226faf8587d3025a6695d2fc9b006943e0d50e3e8c5518651"
                              "7b1b3693af7b7a60ca758837313349e0fc406d532e65b23d06de7328091cbd8c",
                              "8339d4cd37fa75df7cdd5b67c450b96fbc8822f866661672b80d6b048f0ab62e"
                              "ba320f98de5034ac6b92fec28c79541ae2837ad3d5391bd2e58ab1cddbb67b4e"))};
}

}  // namespace roundfold::finalists
