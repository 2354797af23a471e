// HPC's reference model. `kat` checks its results; these tests check its other promises.
#include <bit>
#include <numeric>
#include <sstream>

#include "algorithms/registry.hpp"
#include "models/reference/hpc_cipher.hpp"
#include "tests/helpers/helpers.hpp"

namespace roundfold::hpc {
namespace {

// Either side of each boundary between sub-ciphers and between Tiny's cases.
constexpr auto boundary_sizes = std::to_array<std::size_t>(
    {0, 1, 2, 3, 4, 5, 6, 7, 15, 16, 35, 36, 63, 64, 65, 127, 128, 129, 511, 512, 513, 1025});

class HpcReference : public testing::Test {
 protected:
  Table any_table(std::size_t bits, Backup backup = 0) {
    return expand_key(sub_cipher_for(bits), random_bytes(16, random), 128, Revision::v1999, backup);
  }

  Random random{1};
  Spice spice = load_spice(random_bytes(spice_bytes, random));
};

Bytes encrypted_zeros(const Key& key) {
  return modes::ecb_encrypt(block_cipher(Cipher(key, 128)), Bytes(16));
}

// The two keys differ in 30 bits. The ciphertexts have the same source as the built-in ones of
// 1999.
TEST_F(HpcReference, EquivalentKeysCollideIn1998AndNotIn1999) {
  const Bytes a = parse_hex("dc4367e63843fed82099967c45ced4b5");
  const Bytes b = parse_hex("dc4367e63843fed8361eb6e316bd241d");
  for (std::size_t c = tiny_cipher; c <= extended_cipher; ++c) {
    EXPECT_EQ(expand_key(c, a, 128, Revision::v1998) == expand_key(c, b, 128, Revision::v1998),
              c == medium_cipher);
    EXPECT_NE(expand_key(c, a, 128), expand_key(c, b, 128));
  }
  for (const Bytes& key : {a, b}) {
    EXPECT_EQ(to_hex(encrypted_zeros({.bytes = key, .revision = Revision::v1998})),
              "228dd649692880fa1100d0bd8411c87c");
  }
  EXPECT_EQ(to_hex(encrypted_zeros({a})), "d97e8db038566726e3bfbd60b607b9a2");
  EXPECT_EQ(to_hex(encrypted_zeros({b})), "c6ddf49a241430cd580db865ce2287ce");
}

// From the author's kxexampl.
TEST_F(HpcReference, ExpandsTheAuthorsFirstExampleKey) {
  const Table table = expand_key(tiny_cipher, Bytes{'a', 'b', 'c'}, 24, Revision::v1998);
  EXPECT_EQ(table.front(), 0x7dd04bfe2f3c29d9);
  EXPECT_EQ(table.back(), 0xed1293ff4454339a);
}

TEST_F(HpcReference, ExpandsEveryExampleKeyToEveryPublishedWord) {
  REQUIRE_VECTORS();
  const std::string examples = read_file(vectors_folder() / "hpc/kxexampl");
  for (const std::string name : {"abc", "alpha", "alpha50", "alpha10k"}) {
    const std::string command = "-kf " + name + " -pka 1";
    std::istringstream words(examples.substr(examples.find(command) + command.size()));
    Table published{};
    for (Word& word : published) words >> std::hex >> word;

    const std::string text = read_file(vectors_folder() / "hpc" / name);
    const Bytes key(text.begin(), text.end());
    EXPECT_EQ(expand_key(tiny_cipher, key, 8 * key.size(), Revision::v1998), published) << name;
  }
}

TEST_F(HpcReference, EverySizeUpTo16BitsIsAPermutation) {
  for (std::size_t bits = 0; bits <= 16; ++bits) {
    const Table table = any_table(bits);
    std::vector<bool> reached(std::size_t{1} << bits);
    for (Word x = 0; x < reached.size(); ++x) {
      Words block(words_in(bits), x);
      encrypt_cycle(block, {table, spice, bits});
      reached.at(bits == 0 ? 0 : block[0]) = true;
      decrypt_cycle(block, {table, spice, bits});
      ASSERT_EQ(block, Words(words_in(bits), x)) << bits << " bits";
    }
    EXPECT_EQ(reached, std::vector(reached.size(), true)) << bits << " bits";
  }
}

TEST_F(HpcReference, SurplusBitsOfABlockAreIgnoredAndCleared) {
  for (std::size_t bits = 1; bits <= 600; ++bits) {
    if (bits % 8 == 0) continue;
    const Table table = any_table(bits);
    const auto surplus = static_cast<std::uint8_t>(0xFF << (bits % 8));
    for (const auto run : {encrypt, decrypt}) {
      Bytes clean = random_bytes(bytes_in(bits), random);
      Bytes dirty = clean;
      clean.back() &= static_cast<std::uint8_t>(~surplus);
      dirty.back() |= surplus;
      run(table, spice, bits, clean, clean, 0);
      run(table, spice, bits, dirty, dirty, 0);
      EXPECT_EQ(dirty, clean) << bits << " bits";
      EXPECT_EQ(dirty.back() & surplus, 0) << bits << " bits";
    }
  }
}

TEST_F(HpcReference, SurplusBitsOfAKeyAreIgnoredAndItsLengthIsNot) {
  const Table table = expand_key(medium_cipher, Bytes{0x12, 0x03}, 10);
  EXPECT_EQ(expand_key(medium_cipher, Bytes{0x12, 0xFF}, 10), table);
  EXPECT_NE(expand_key(medium_cipher, Bytes{0x12, 0x03}, 11), table);
}

TEST_F(HpcReference, InPlaceAndOutOfPlaceAgreeWithAndWithoutBackup) {
  for (const std::size_t bits : boundary_sizes) {
    for (const Backup backup : {0x0, 0x1, 0x1234560}) {
      SCOPED_TRACE(testing::Message() << bits << " bits, backup " << backup);
      const Table table = any_table(bits, backup);
      const Bytes input = random_bytes(bytes_in(bits), random);
      for (const auto run : {encrypt, decrypt}) {
        Bytes in_place = input;
        Bytes apart(input.size(), 0xEE);
        run(table, spice, bits, in_place, in_place, backup);
        run(table, spice, bits, input, apart, backup);
        EXPECT_EQ(in_place, apart);
      }
    }
  }
}

TEST_F(HpcReference, EachPassOfExtendedVisitsEveryWordOnce) {
  for (const std::size_t words : {9, 16, 17, 1000, 65537}) {
    std::vector<std::uint32_t> all(words - 8);
    std::iota(all.begin(), all.end(), 8);
    for (std::size_t pass = 0; pass < 3; ++pass) {
      std::vector<std::uint32_t> order = visiting_order(pass, words);
      std::ranges::sort(order);
      EXPECT_EQ(order, all) << words << " words, pass " << pass;
    }
  }
}

// x to the power `exponent`, modulo a binary polynomial.
Word power_of_x(Word exponent, Word polynomial) {
  const Word top = std::bit_floor(polynomial);
  const auto times = [&](Word a, Word b) {
    Word product = 0;
    for (; b != 0; b /= 2, a = 2 * a >= top ? 2 * a ^ polynomial : 2 * a) product ^= b % 2 * a;
    return product;
  };
  Word power = 1;
  for (Word square = 2; exponent != 0; exponent /= 2, square = times(square, square)) {
    if (exponent % 2 != 0) power = times(power, square);
  }
  return power;
}

bool is_primitive(Word polynomial) {
  const Word period = std::bit_floor(polynomial) - 1;
  for (Word divisor = 2; divisor * divisor <= period; ++divisor) {
    if (period % divisor != 0) continue;
    if (power_of_x(divisor, polynomial) == 1) return false;
    if (power_of_x(period / divisor, polynomial) == 1) return false;
  }
  return power_of_x(period, polynomial) == 1;
}

// No published block is long enough to use those above degree 13.
TEST_F(HpcReference, EachPolynomialIsTheSmallestPrimitiveOne) {
  for (std::size_t degree = 4; degree < polynomials.size(); ++degree) {
    Word smallest = (Word{1} << degree) + 1;
    while (!is_primitive(smallest)) smallest += 2;
    EXPECT_EQ(polynomials[degree], smallest) << "degree " << degree;
  }
}

TEST_F(HpcReference, TheSpiceCounterWrapsWithinItsWord) {
  const Cipher cipher({random_bytes(16, random)}, 40);
  spice[0] = ~Word{0};
  const Bytes blocks = modes::ecb_encrypt(spice_counter(cipher, spice), Bytes(15));
  for (std::size_t i = 0; i < 3; ++i, ++spice[0]) {
    const Bytes alone = modes::ecb_encrypt(block_cipher(cipher, spice), Bytes(5));
    EXPECT_EQ(to_hex(std::span(blocks).subspan(5 * i, 5)), to_hex(alone));
  }
}

TEST_F(HpcReference, WhatIsOutOfRangeIsRefused) {
  const auto refused = [](const char* rule) {
    return ThrowsMessage<std::invalid_argument>(HasSubstr(rule));
  };
  const Table table = any_table(128);
  Bytes block(16);
  Bytes longer(17);
  EXPECT_THAT([&] { encrypt(table, spice, 129, block, block); }, refused("n / 8 bytes"));
  EXPECT_THAT([&] { decrypt(table, spice, 128, block, longer); }, refused("n / 8 bytes"));
  EXPECT_THAT([&] { encrypt(table, spice, 128, block, block, 1 << 28); }, refused("seven hex"));
  EXPECT_THAT([&] { expand_key(medium_cipher, block, 120); }, refused("n / 8 bytes"));
  EXPECT_THAT([&] { expand_key(6, block, 128); }, refused("1 to 5"));
  EXPECT_THAT([&] { load_spice(Bytes(65)); }, refused("at most 64"));
  EXPECT_THAT([&] { Cipher({block}, most_block_bits + 1); }, refused("2^37"));
  EXPECT_THAT([&] { block_cipher(Cipher({block}, 128)).encrypt(longer); }, refused("whole blocks"));
  EXPECT_THAT([&] { modes::ecb_encrypt(block_cipher(Cipher({block}, 0)), block); },
              refused("whole blocks"));
  EXPECT_THAT([&] { modes::ctr_crypt(block_cipher(Cipher({block}, 0)), {}, block); },
              refused("not empty"));
}

}  // namespace
}  // namespace roundfold::hpc
