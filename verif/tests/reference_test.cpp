#include <fmt/format.h>
#include <rapidcheck.h>

#include <regex>

#include "models/reference/threefish.hpp"
#include "verif/tests/helpers.hpp"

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

TYPED_TEST(Reference, EveryRoundMatchesTheDesignersListing) {
  REQUIRE_VECTORS();
  constexpr std::size_t words = TypeParam::value;
  const std::string text =
      read_file(vectors_folder() / "skein/skein_golden_kat_short_internals.txt");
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

}  // namespace
}  // namespace roundfold::threefish
