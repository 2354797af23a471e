// The reference models of Threefish and Skein. More known answers are among those of `kat`.
#include <fmt/format.h>

#include <regex>

#include "models/reference/skein.hpp"
#include "tests/helpers/generators.hpp"
#include "tests/helpers/helpers.hpp"

namespace roundfold::threefish {
namespace {

template <typename Size>
class Reference : public testing::Test {};

template <std::size_t Words>
using Size = std::integral_constant<std::size_t, Words>;
using Sizes = testing::Types<Size<4>, Size<8>, Size<16>>;
TYPED_TEST_SUITE(Reference, Sizes, );

std::string encrypt_zeros(Revision revision) {
  Bytes bytes(32);
  store_little_endian(encrypt<4>({}, {}, {}, revision), bytes);
  return to_hex(bytes);
}

TEST(ReferenceAnswers, AllZeros) {
  // The Skein 1.3 submission's first Threefish-256 listing; then the same with the 2008 constants.
  EXPECT_EQ(encrypt_zeros(Revision::v1_3),
            "84da2a1f8beaee947066ae3e3103f1ad536db1f4a1192495116b9f3ce6133fd8");
  EXPECT_EQ(encrypt_zeros(Revision::v1_1),
            "e39756f9f3b6cf3ff91d2bc3d324ce618574ea1623b2367f88382e2a93afa858");
}

TYPED_TEST(Reference, DecryptionUndoesEncryption) {
  using Words = Block<TypeParam::value>;
  EXPECT_TRUE(rc::check([](const Words& key, const Tweak& tweak, const Words& block, bool old) {
    const Revision revision = old ? Revision::v1_1 : Revision::v1_3;
    const Words ciphertext = encrypt(key, tweak, block, revision);
    RC_ASSERT(ciphertext != block);
    RC_ASSERT(decrypt(key, tweak, ciphertext, revision) == block);
  }));
}

// The words of one of the designers' listings, which prints each as HIGH.LOW.
std::vector<std::uint64_t> words_in(const std::string& listing) {
  static const std::regex word("([0-9A-F]{8})\\.([0-9A-F]{8})");
  std::vector<std::uint64_t> words;
  for (std::sregex_iterator at(listing.begin(), listing.end(), word), end; at != end; ++at) {
    words.push_back(std::stoull(at->str(1) + at->str(2), nullptr, 16));
  }
  return words;
}

// The listing leaves words in place instead of permuting them.
template <std::size_t Words>
Block<Words> permuted(Block<Words> words, std::size_t times) {
  for (; times > 0; --times) {
    const Block<Words> before = words;
    for (std::size_t i = 0; i < Words; ++i) words[i] = before[Constants<Words>::permutation[i]];
  }
  return words;
}

std::string internals() {
  return read_file(vectors_folder() / "skein/skein_golden_kat_short_internals.txt");
}

TYPED_TEST(Reference, EveryRoundMatchesTheDesignersListing) {
  REQUIRE_VECTORS();
  constexpr std::size_t words = TypeParam::value;
  const std::string text = internals();
  // The second listing of each size has inputs that are not all zero.
  const std::string title =
      fmt::format(":Threefish-{}: {}encryption", 64 * words, words < 16 ? " " : "");
  const auto start = text.find(title, text.find(title) + 1);
  ASSERT_NE(start, std::string::npos);
  const auto listed = words_in(text.substr(start, text.find("feedforward]", start) - start));

  auto next = listed.begin();
  const auto take = [&]<std::size_t Count>() {
    Block<Count> block{};
    for (auto& word : block) word = next == listed.end() ? 0 : *next++;
    return block;
  };
  const auto tweak = take.template operator()<2>();
  const auto key = take.template operator()<words>();
  take.template operator()<3 + words + 1>();  // the extended tweak and key
  auto state = take.template operator()<words>();

  for (std::size_t r = 0; r <= Constants<words>::rounds; ++r) {
    if (r % 4 == 0) {
      state = add_subkey(state, subkey(key, tweak, r / 4));
      ASSERT_EQ(state, take.template operator()<words>()) << "subkey " << r / 4;
    }
    if (r == Constants<words>::rounds) break;
    state = round(state, r);
    ASSERT_EQ(state, permuted(take.template operator()<words>(), r + 1)) << "round " << r;
  }
  EXPECT_EQ(next, listed.end());
}

template <std::size_t Words>
Block<Words> block_at(const std::vector<std::uint64_t>& words, std::size_t start) {
  Block<Words> block{};
  for (std::size_t i = 0; i < Words; ++i) block[i] = words.at(start + i);
  return block;
}

// From a line such as "T0=000020. Type=MSG.  Flags= First   TreeLevel = 01".
Tweak described_tweak(const std::string& line) {
  const auto has = [&](const char* text) { return line.find(text) != std::string::npos; };
  const auto hex_after = [&](const std::string& label) {
    return std::stoull(line.substr(line.find(label) + label.size()), nullptr, 16);
  };
  using skein::Type;
  const Type type = has("CFG") ? Type::configuration : has("OUT") ? Type::output : Type::message;
  return skein::make_tweak(hex_after("T0="), type, has("First"), has("Final"),
                           has("TreeLevel") ? hex_after("TreeLevel =") : 0);
}

TYPED_TEST(Reference, EverySkeinBlockMatchesTheDesignersListing) {
  REQUIRE_VECTORS();
  constexpr std::size_t words = TypeParam::value;
  const std::string text = internals();
  const std::string title =
      fmt::format(":Skein-{}: {}Block: outBits=", 64 * words, words < 16 ? " " : "");
  int blocks = 0;
  for (auto at = text.find(title); at != std::string::npos; at = text.find(title, at + 1)) {
    const std::string entry = text.substr(at, text.find("-----", at) - at);
    const std::string line = entry.substr(0, entry.find('\n'));
    SCOPED_TRACE(line);
    const auto listed = words_in(entry);
    const auto tweak = block_at<2>(listed, 0);
    const auto chain = block_at<words>(listed, 2);
    const std::size_t input_start = entry.find("(bytes):") + 8;
    const auto input = load_little_endian<words>(
        parse_hex(entry.substr(input_start, entry.find(':', input_start) - input_start)));
    EXPECT_EQ(described_tweak(line), tweak);
    EXPECT_EQ(skein::compress(chain, tweak, input), block_at<words>(listed, 2 + words));

    const std::uint64_t output_bits = std::stoul(line.substr(title.size()));
    if (line.find("CFG") != std::string::npos) {
      EXPECT_EQ(skein::configuration_block<words>(output_bits, {2, 2, 2}), input);
    } else if (std::regex_search(line, std::regex("MSG.*First[ Final]*\r"))) {
      EXPECT_EQ(skein::initial_chain<words>(output_bits), chain);
    }
    ++blocks;
  }
  EXPECT_EQ(blocks, (std::map<std::size_t, int>{{4, 35}, {8, 41}, {16, 39}}.at(words)));
}

skein::Parameters any_parameters() {
  skein::Parameters parameters{.state_bits = std::size_t{256} << any_number(0, 2),
                               .output_bits = any_number(1, 1100)};
  parameters.key = any_bytes(any_number(0, 1) * 70);
  return parameters;
}

skein::Tree any_tree() { return {any_number(1, 2), any_number(1, 2), any_number(2, 5)}; }

TEST(SkeinReference, HowTheMessageIsCutMakesNoDifference) {
  EXPECT_TRUE(rc::check([](bool as_tree) {
    skein::Parameters parameters = any_parameters();
    if (as_tree) parameters.tree = any_tree();
    skein::Hasher hasher(parameters);
    Bytes message;
    for (int pieces = 0; pieces < 6; ++pieces) {
      const Bytes piece = any_bytes(32 * any_number(0, 6) + any_number(0, 1));
      hasher.update(piece);
      message.insert(message.end(), piece.begin(), piece.end());
      RC_ASSERT(hasher.digest() == skein::hash(parameters, message));
    }
  }));
}

// The paper's way, which holds each whole level in memory.
Bytes hash_level_by_level(const skein::Parameters& parameters, Bytes data) {
  const Bytes chain = skein::chain_before_message(parameters);
  const auto [leaf, fan_out, height] = parameters.tree;
  for (std::size_t level = 1; level == 1 || data.size() > chain.size(); ++level) {
    const std::size_t size =
        level == height ? data.size() : chain.size() << (level == 1 ? leaf : fan_out);
    Bytes results;
    for (std::size_t start = 0; start == 0 || start < data.size(); start += size) {
      skein::Ubi node(chain, skein::Type::message, parameters.revision, level, start);
      node.update(std::span(data).subspan(start, std::min(size, data.size() - start)));
      std::ranges::copy(node.finish(), std::back_inserter(results));
    }
    data = results;
  }
  return skein::output(data, 0, (parameters.output_bits + 7) / 8);
}

TEST(SkeinReference, AStreamedTreeEqualsOneBuiltLevelByLevel) {
  EXPECT_TRUE(rc::check([] {
    skein::Parameters parameters = any_parameters();
    parameters.tree = any_tree();
    const Bytes message =
        any_bytes(any_number(0, 16) * parameters.state_bits / 4 + any_number(0, 1));
    RC_ASSERT(skein::hash(parameters, message) == hash_level_by_level(parameters, message));
  }));
}

TEST(SkeinReference, ALeafMayBeLargerThanAnyMessage) {
  for (const std::uint64_t leaf : {57, 58, 59, 64, 255}) {
    const skein::Parameters parameters{.output_bits = 512, .tree = {leaf, 255, 255}};
    skein::Ubi node(skein::chain_before_message(parameters), skein::Type::message, Revision::v1_3,
                    1);
    node.update(Bytes(200));
    EXPECT_EQ(skein::hash(parameters, Bytes(200)), skein::output(node.finish(), 0, 64)) << leaf;
  }
}

TEST(SkeinReference, OnlyTheBitsOfTheMessageCount) {
  const auto digest = [](std::uint8_t byte, std::uint64_t bits) {
    skein::Hasher hasher({});
    hasher.update_bits(Bytes{byte}, bits);
    return hasher.digest();
  };
  EXPECT_EQ(digest(0xa0, 3), digest(0xbf, 3));
  EXPECT_NE(digest(0xa0, 3), digest(0x80, 3));
  EXPECT_NE(digest(0xa0, 3), digest(0xb0, 8));  // the same byte, once padded
}

TEST(SkeinReference, TheKeyStreamCanBeEnteredAnywhere) {
  EXPECT_TRUE(rc::check([] {
    skein::Parameters parameters = any_parameters();
    parameters.key = any_bytes(16);
    const Bytes data = any_bytes(300);
    const std::size_t offset = any_number(0, data.size());
    const Bytes ciphertext = skein::stream_crypt(parameters, data);
    RC_ASSERT(skein::stream_crypt(parameters, std::span(ciphertext).subspan(offset), offset) ==
              Bytes(data.begin() + offset, data.end()));
  }));
}

TEST(SkeinReference, IllegalArgumentsAreRefused) {
  using namespace skein;
  const auto refused = [](const char* rule) {
    return ThrowsMessage<std::invalid_argument>(HasSubstr(rule));
  };
  EXPECT_THAT([] { hash(384, 384, {}, {}); }, refused("256, 512 or 1024 bits"));
  EXPECT_THAT([] { Prng(128, {}); }, refused("256, 512 or 1024 bits"));
  EXPECT_THAT([] { hash(512, 0, {}, {}); }, refused("at least 1 bit"));
  EXPECT_THAT([] { hash(512, unbounded_output_bits, {}, {}); }, refused("only for stream_crypt"));
  EXPECT_THAT([] { hash({.tree = {0, 1, 2}}, {}); }, refused("leaf size is from 1 to 255"));
  EXPECT_THAT([] { hash({.tree = {1, 256, 2}}, {}); }, refused("fan-out is from 1 to 255"));
  EXPECT_THAT([] { hash({.tree = {1, 1, 1}}, {}); }, refused("height is from 2 to 255"));
  EXPECT_THAT([] { derive_key({}); }, refused("need a key"));
  EXPECT_THAT([] { stream_crypt({.key = {1}, .tree = {1, 1, 2}}, {}); }, refused("take no tree"));

  Hasher hasher({});
  EXPECT_THAT([&] { hasher.update_bits(Bytes(1), 9); }, refused("fewer bits"));
  hasher.update_bits(Bytes(1), 7);
  EXPECT_THAT([&] { hasher.update(Bytes(1)); }, refused("nothing can follow a partial byte"));
}

}  // namespace
}  // namespace roundfold::threefish
