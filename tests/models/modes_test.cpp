// The modes, and the steps of Serpent's reference. Their known answers are among those of `kat`.
#include "models/reference/serpent.hpp"
#include "models/reference/serpent_cipher.hpp"
#include "models/reference/threefish_cipher.hpp"
#include "tests/helpers/generators.hpp"
#include "tests/helpers/helpers.hpp"
#include "verif/vectors/records.hpp"

namespace roundfold {
namespace {

using namespace modes;

BlockCipher any_serpent() { return serpent::block_cipher(any_bytes(any_number(1, 32))); }

BlockCipher any_cipher() {
  const std::size_t choice = any_number(0, 3);
  return choice == 0 ? any_serpent()
                     : threefish::block_cipher(any_bytes(16 << choice), any_bytes(16));
}

Bytes first(Bytes bytes, std::size_t count) {
  bytes.resize(count);
  return bytes;
}

TEST(Modes, DecryptionUndoesEncryption) {
  EXPECT_TRUE(rc::check([] {
    const BlockCipher cipher = any_cipher();
    const Bytes iv = any_bytes(cipher.block_bytes);
    const Bytes blocks = any_bytes(any_number(0, 4) * cipher.block_bytes);
    RC_ASSERT(ecb_decrypt(cipher, ecb_encrypt(cipher, blocks)) == blocks);
    RC_ASSERT(cbc_decrypt(cipher, iv, cbc_encrypt(cipher, iv, blocks)) == blocks);
    const Bytes data = any_bytes(any_number(0, 300));
    RC_ASSERT(ctr_crypt(cipher, iv, ctr_crypt(cipher, iv, data)) == data);
  }));
}

TEST(Modes, XtsStealsFromTheLastWholeBlockAlone) {
  EXPECT_TRUE(rc::check([] {
    const BlockCipher cipher = any_serpent();
    const BlockCipher tweak_cipher = any_serpent();
    const Bytes tweak = any_bytes(16);
    const Bytes data = any_bytes(any_number(16, 100));
    const Bytes ciphertext = xts_encrypt(cipher, tweak_cipher, tweak, data);
    RC_ASSERT(xts_decrypt(cipher, tweak_cipher, tweak, ciphertext) == data);

    const std::size_t whole = data.size() / 16 * 16;
    const Bytes unstolen = xts_encrypt(cipher, tweak_cipher, tweak, first(data, whole));
    RC_ASSERT(first(ciphertext, whole - 16) == first(unstolen, whole - 16));
    RC_ASSERT(std::equal(ciphertext.begin() + whole, ciphertext.end(), unstolen.end() - 16));
  }));
}

TEST(Modes, TheCounterIsBigEndianAndWraps) {
  const BlockCipher identity{2, [](auto /*blocks*/) {}, {}};
  EXPECT_EQ(to_hex(ctr_crypt(identity, Bytes{0x00, 0xff}, Bytes(5))), "00ff010001");
  EXPECT_EQ(to_hex(ctr_crypt(identity, Bytes{0xff, 0xff}, Bytes(4))), "ffff0000");
}

TEST(Modes, IllegalLengthsAreRefused) {
  const auto refused = [](const char* rule) {
    return ThrowsMessage<std::invalid_argument>(HasSubstr(rule));
  };
  const Bytes block(16);
  const BlockCipher cipher = serpent::block_cipher(block);
  const BlockCipher wide = threefish::block_cipher(Bytes(32), block);
  EXPECT_THAT([&] { ecb_encrypt(cipher, Bytes(17)); }, refused("whole blocks"));
  EXPECT_THAT([&] { cbc_decrypt(cipher, block, Bytes(15)); }, refused("whole blocks"));
  EXPECT_THAT([&] { ctr_crypt(cipher, Bytes(8), block); }, refused("one block long"));
  EXPECT_THAT([&] { xts_encrypt(cipher, cipher, block, Bytes(15)); }, refused("at least one"));
  EXPECT_THAT([&] { xts_encrypt(wide, wide, block, Bytes(32)); }, refused("blocks of 16 bytes"));
  EXPECT_THAT([&] { serpent::block_cipher({}); }, refused("1 to 32 bytes"));
  EXPECT_THAT([&] { serpent::block_cipher(Bytes(33)); }, refused("1 to 32 bytes"));
  EXPECT_THAT([&] { threefish::block_cipher(Bytes(48), block); }, refused("32, 64 or 128"));
  EXPECT_THAT([&] { threefish::block_cipher(Bytes(32), {}); }, refused("tweak has 16 bytes"));
}

TEST(SerpentReference, AShortKeyEqualsItsPaddedForm) {
  for (std::size_t size = 1; size < serpent::most_key_bytes; ++size) {
    const Bytes key(size, 0xa5);
    Bytes padded = key;
    padded.push_back(1);
    padded.resize(serpent::most_key_bytes);
    EXPECT_EQ(serpent::expand_key(key), serpent::expand_key(padded)) << size;
  }
}

// The paper's other description of the cipher has bit b of word j at bit 4b + j.
serpent::Block from_standard_form(const serpent::Block& number) {
  serpent::Block words{};
  for (std::size_t bit = 0; bit < 128; ++bit) {
    words[bit % 4] |= (number[bit / 32] >> (bit % 32) & 1) << (bit / 4);
  }
  return words;
}

TEST(SerpentReference, EveryStepMatchesTheDesignersListing) {
  REQUIRE_VECTORS();
  using namespace serpent;
  const std::string content =
      read_text(vectors_folder() / "serpent/aes-submission/ecb_iv.txt", vector_file_limits);
  const VectorText text(content, "ecb_iv.txt");
  Bytes key;
  Subkeys subkeys{};
  Block state{};
  std::map<std::string, int> seen;
  for (const Line& line : text.lines) {
    const std::string_view name = line.field_name();
    if (name.empty() || name == "KEYSIZE") continue;
    SCOPED_TRACE(text.place(line));
    Bytes bytes = parse_hex(line.text.substr(name.size() + 1));
    std::ranges::reverse(bytes);
    const Block value = load_little_endian(bytes);
    const std::string kind(name.substr(0, name.find('[')));
    const std::size_t index =
        kind == name ? 0 : std::stoul(std::string(name.substr(kind.size() + 1)));
    ++seen[kind];

    if (kind == "KEY") {
      key = bytes;
      subkeys = expand_key(key);
    } else if (kind == "LONG_KEY") {
      ASSERT_EQ(padded_key(key), load_little_endian<8>(bytes));
    } else if (kind == "SK" || kind == "SK^") {
      ASSERT_EQ(subkeys.at(index), kind == "SK" ? value : from_standard_form(value));
    } else if (kind == "R" || kind == "Rinv") {
      state = kind == "R" ? serpent::round(state, subkeys, index)
                          : inverse_round(state, subkeys, index);
      ASSERT_EQ(state, from_standard_form(value));
    } else if (line.follows_blank) {
      state = value;
    } else {
      ASSERT_EQ(state, value);
    }
  }
  const std::map<std::string, int> whole_file{{"KEY", 3}, {"LONG_KEY", 3}, {"SK", 99}, {"SK^", 99},
                                              {"R", 192}, {"Rinv", 192},   {"PT", 12}, {"CT", 12}};
  EXPECT_EQ(seen, whole_file);
}

}  // namespace
}  // namespace roundfold
