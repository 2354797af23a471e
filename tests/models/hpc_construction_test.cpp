// What is built on HPC: ranges, sets, alphabets and the two hashes.
#include <numeric>
#include <set>

#include "models/reference/hpc_hash.hpp"
#include "models/reference/hpc_sets.hpp"
#include "tests/helpers/helpers.hpp"
#include "verif/vectors/known_answer.hpp"

namespace roundfold::hpc {
namespace {

const Key key{counting_bytes(16)};
constexpr Word all_ones = ~Word{0};

auto refused(const char* rule) { return ThrowsMessage<std::invalid_argument>(HasSubstr(rule)); }

std::string printable_characters() {
  std::string characters(95, ' ');
  std::iota(characters.begin(), characters.end(), ' ');
  return characters;
}

Words plain_encryption(Words block, std::size_t bits) {
  encrypt_cycle(block, {expand_key(sub_cipher_for(bits), key.bytes, 128), {}, bits});
  return block;
}

TEST(HpcSets, EveryRangeIsPermuted) {
  for (const Word size : {2, 3, 4, 5, 10, 127, 128, 129, 1000}) {
    const SetCipher range = range_cipher(key, {size});
    std::set<Word> images;
    for (Word number = 0; number < size; ++number) {
      const Words image = range.encrypt({number}, {7});
      images.insert(image.at(0));
      EXPECT_EQ(range.decrypt(image, {7}), Words{number});
    }
    EXPECT_EQ(images.size(), size);
    EXPECT_EQ(*images.rbegin(), size - 1);
  }
  EXPECT_EQ(range_cipher(key, {1}).encrypt({0}), Words{});
}

TEST(HpcSets, ARangeOfAPowerOfTwoIsTheCipherItself) {
  EXPECT_EQ(range_cipher(key, {1024}).encrypt({5}), plain_encryption({5}, 10));
  EXPECT_EQ(range_cipher(key, {0, 1}).encrypt({all_ones}), plain_encryption({all_ones}, 64));
  EXPECT_EQ(range_cipher(key, {0, 0, 1}).encrypt({5}), plain_encryption({5, 0}, 128));
}

TEST(HpcSets, AWalkStopsAtTheFirstMember) {
  const Words two_to_the_64{0, 1};
  const SetCipher range = range_cipher(key, {1, 1});
  for (const Words& start : {Words{0, 0}, Words{1, 0}, Words{all_ones, 0}, two_to_the_64}) {
    Words expected = plain_encryption(start, 65);
    while (expected[1] != 0 && expected != two_to_the_64) expected = plain_encryption(expected, 65);
    EXPECT_EQ(range.encrypt(start), expected);
    EXPECT_EQ(range.decrypt(expected), start);
  }
}

TEST(HpcSets, AnySetIsPermuted) {
  const SetCipher sevens(key, 9, [](const Words& number) { return number[0] % 7 == 0; });
  std::set<Word> members;
  std::set<Word> images;
  for (Word number = 0; number < 512; number += 7) {
    members.insert(number);
    images.insert(sevens.encrypt({number}).at(0));
  }
  EXPECT_EQ(images, members);
}

// From the author's help file.
TEST(HpcSets, PrintableTextIsAsInTheAuthorsExample) {
  const AlphabetCipher cipher({.bytes = {'x'}, .revision = Revision::v1998}, printable_characters(),
                              AlphabetCipher::Others::unchanged);
  EXPECT_EQ(cipher.encrypt("abracadabra", {1}), "nSP%$Z>UNOb");
  EXPECT_EQ(cipher.decrypt("nSP%$Z>UNOb", {1}), "abracadabra");
  EXPECT_EQ(cipher.encrypt("abra\n\xE9"
                           "dabra",
                           {1}),
            "nSP%\n\xE9>UNOb");
}

TEST(HpcSets, AnAlphabetMayHaveAnyBytes) {
  const std::string alphabet{"\0a\xFF", 3};
  const std::string text = alphabet + alphabet + alphabet;
  const AlphabetCipher cipher(key, alphabet);
  EXPECT_NE(cipher.encrypt(text), text);
  EXPECT_EQ(cipher.encrypt(text).find_first_not_of(alphabet), std::string::npos);
  EXPECT_EQ(cipher.decrypt(cipher.encrypt(text)), text);
}

TEST(HpcSets, OneThatIsEmptyIsAnError) {
  EXPECT_THAT([] { range_cipher(key, {0, 0}); }, refused("the range is empty"));
  EXPECT_THAT([] { range_cipher(key, {}); }, refused("the range is empty"));
  EXPECT_THAT([] { AlphabetCipher(key, ""); }, refused("the alphabet is empty"));
  const SetCipher nothing(key, 64, [](const Words& /*number*/) { return false; });
  EXPECT_THAT([&] { return nothing.encrypt({0}); }, refused("does not hold the input"));
}

TEST(HpcSets, OneThatDoesNotHoldTheInputIsAnError) {
  const SetCipher range = range_cipher(key, {10});
  for (const Words& outside : {Words{10}, Words{16}, Words{0, 1}}) {
    EXPECT_THAT([&] { return range.encrypt(outside); }, refused("does not hold the input"));
    EXPECT_THAT([&] { return range.decrypt(outside); }, refused("does not hold the input"));
  }
  EXPECT_THAT([] { return AlphabetCipher(key, "01").encrypt("012"); }, refused("does not hold"));
}

TEST(HpcSets, OneThatIsTooThinToWalkIsAnError) {
  const auto is_zero = [](const Words& number) { return number[0] == 0; };
  EXPECT_THAT([&] { return SetCipher(key, 64, is_zero, 1000).encrypt({0}); },
              ThrowsMessage<std::runtime_error>(HasSubstr("no member within 1000 steps")));
  EXPECT_EQ(SetCipher(key, 8, is_zero, 256).encrypt({0}), Words{0});
}

// The manual's definition, for the message "abc" and a digest of 44 bits.
TEST(HpcHash, EachModeIsAsDocumented) {
  const Bytes message{'a', 'b', 'c'};
  const Key sizes{parse_hex("1800000000000000 2c00000000000000")};
  Bytes zeros(6);
  Cipher(sizes, 44).encrypt(zeros, {0x636261});
  EXPECT_EQ(spice_hash(message, 44), zeros);

  Bytes doubled = parse_hex("616263000000 616263000000");
  Cipher(sizes, 96).encrypt(doubled, {});
  doubled.resize(6);
  doubled.back() &= 0x0F;
  EXPECT_EQ(doubling_hash(message, 44), doubled);
}

TEST(HpcHash, TrailingZerosAndTheDigestSizeMakeADifference) {
  for (const auto hash : {spice_hash, doubling_hash}) {
    std::set<std::string> starts;
    for (std::size_t size = 0; size <= 64; ++size) {
      for (const std::size_t bits : {128, 256}) {
        starts.insert(to_hex(hash(Bytes(size), bits)).substr(0, 32));
      }
    }
    EXPECT_EQ(starts.size(), 130);
  }
}

TEST(HpcHash, WhatIsOutOfRangeIsRefused) {
  EXPECT_THAT([] { spice_hash(Bytes(65), 128); }, refused("at most 64 bytes"));
  EXPECT_THAT([] { spice_hash({}, 0); }, refused("a digest has 1 to"));
  EXPECT_THAT([] { doubling_hash({}, 0); }, refused("a digest has 1 to"));
}

}  // namespace
}  // namespace roundfold::hpc
