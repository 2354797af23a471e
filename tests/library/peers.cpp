// The library against four others. Only the usual build has them.
#include "tools/peers/peers.hpp"

#include <map>

#include "roundfold/skein.hpp"
#include "tests/library/support.hpp"

namespace roundfold::peers {
namespace {

class Peers : public OnTier {
 protected:
  CipherChoice any_choice() {
    const std::array modes{"ecb", "cbc", "ctr", "xts"};
    if (below(2) == 0) {
      return {"threefish", modes[below(3)], below(2) == 0, any_bytes(32 << below(3)),
              below(2) == 0 ? any_bytes(16) : Bytes(16)};
    }
    const std::string mode = modes[below(4)];
    const std::size_t key_bytes = below(4) == 0 ? 1 + below(32) : 16 + 8 * below(3);
    return {"serpent", mode, below(2) == 0, any_bytes((mode == "xts" ? 2 : 1) * key_bytes)};
  }
};

FOR_EACH_TIER(Peers);

TEST_P(Peers, AgreeOnEveryCipherAndModeThatTheyHave) {
  std::map<std::string, int> comparisons;
  for (int trial = 0; trial < 1500; ++trial) {
    const CipherChoice choice = any_choice();
    const std::size_t size = choice.cipher == "serpent" ? 16 : choice.key.size();
    const bool takes_tail = choice.mode == "ctr" || choice.mode == "xts";
    const Bytes data = any_bytes((1 + below(70)) * size + (takes_tail ? below(size) : 0));
    // Half the counters carry within the message, by any distance.
    Bytes iv = any_bytes(size);
    std::ranges::fill(std::span(iv).last(below(2) * (1 + below(size))), 0xff);
    iv.back() ^= static_cast<std::uint8_t>(below(32));

    Bytes ours = data;
    our_cipher(choice, GetParam())(iv, ours);
    for (const Peer* peer : all_peers) {
      const Crypt crypt = peer->cipher(choice);
      if (!crypt) continue;
      Bytes theirs = data;
      crypt(iv, theirs);
      const std::string what = peer->name + (" " + choice.cipher) + " " + choice.mode;
      ASSERT_EQ(ours, theirs) << what << ", trial " << trial;
      ++comparisons[what];
    }
  }
  // Serpent has four modes in three of them and three in Crypto++; Threefish has three in two.
  EXPECT_EQ(comparisons.size(), 3 * 4 + 3 + 2 * 3);
}

TEST_P(Peers, BotanAgreesOnSkein512) {
  for (int trial = 0; trial < 300; ++trial) {
    const std::size_t digest_bytes = 1 + below(64);
    const std::string personalization(below(2) * below(65), 'p');
    const Bytes message = any_bytes(below(600));
    Bytes ours(digest_bytes);
    Bytes theirs(digest_bytes);
    auto hash = fresh<Skein>();
    EXPECT_OK(
        hash.configure({.digest_bits = 8 * digest_bytes,
                        .personalization = Bytes(personalization.begin(), personalization.end())}));
    EXPECT_OK(hash.hash(message, ours));
    botan_skein(8 * digest_bytes, personalization)(message, theirs);
    ASSERT_EQ(ours, theirs) << trial;
  }
}

}  // namespace
}  // namespace roundfold::peers
