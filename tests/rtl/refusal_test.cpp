// What the cores answer when the rules of their ports are broken: zeros with out_error_o, and then
// right results again.
#include <ostream>

#include "algorithms/registry.hpp"
#include "tests/helpers/hdl_tools.hpp"
#include "verif/bench/driver.hpp"
#include "verif/bench/traffic.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

using testing::Each;

struct Slip {
  std::string name;
  std::string design;
  std::size_t key_bytes = 32;
  std::optional<Misstep> in_key{};
  std::size_t message_bytes = 0;  // 0 for a block
  std::optional<Misstep> in_message{};
  bool decrypt = false;
};

std::ostream& operator<<(std::ostream& out, const Slip& slip) { return out << slip.name; }

Slip key_slip(const std::string& name, const std::string& design, std::size_t bytes,
              Misstep misstep) {
  return {.name = name, .design = design, .key_bytes = bytes, .in_key = misstep};
}

Slip message_slip(const std::string& name, const std::string& design, std::size_t bytes,
                  Misstep misstep) {
  return {.name = name, .design = design, .message_bytes = bytes, .in_message = misstep};
}

Slip decryption(const std::string& name, const std::string& design) {
  return {.name = name + "AskedToDecrypt", .design = design, .decrypt = true};
}

std::vector<Slip> slips() {
  const std::string mac = "skein-256:unroll=4,mac=yes";
  const std::string folded_mac = "skein-256:width=16,mac=yes";
  const std::string unmasked = "skein-256:unroll=4,mask=no";
  const std::string stored_serpent = "serpent:width=32,keys=stored";
  const std::string any_hpc = "hpc:block=any";
  return {key_slip("SerpentKeyOfNoBits", "serpent", 32, {0, 0}),
          key_slip("SerpentKeyEndsWithinAByte", "serpent", 32, {0, 100}),
          key_slip("SerpentKeyIsWiderThanItsPort", "serpent", 32, {0, 264}),
          key_slip("FoldedSerpentLosesItsLastByte", "serpent:width=8", 16, {15, 0}),
          key_slip("FoldedSerpentKeyIsTooLong", "serpent:width=8", 33, {}),
          key_slip("StoredSerpentKeyIsTooLong", stored_serpent, 36, {}),
          key_slip("StoredSerpentKeyHasAShortBeat", stored_serpent, 32, {2, 16}),
          key_slip("MacKeyOfNoBits", mac, 32, {0, 0}),
          key_slip("MacKeyLosesItsLastBlock", mac, 64, {1, 0}),
          key_slip("FoldedMacKeyOfNoBits", folded_mac, 2, {0, 0}),
          key_slip("FoldedMacKeyLosesItsLastBeat", folded_mac, 32, {15, 0}),
          key_slip("HpcKeyOfNoBits", "hpc", 8, {0, 0}),
          key_slip("HpcKeyLosesItsLastWord", "hpc", 16, {1, 0}),
          key_slip("AnyHpcKeyHasAShortBeat", any_hpc, 16, {0, 63}),
          message_slip("SkeinEmptyBeatAfterABlock", "skein-256", 33, {1, 0}),
          message_slip("SkeinLengthBeyondThePort", "skein-256", 32, {0, 264}),
          message_slip("SkeinLengthWithinAByte", "skein-256", 32, {0, 7}),
          message_slip("SkeinShortBeatIsNotLast", "skein-256", 40, {0, 64}),
          message_slip("UnmaskedSkeinShortBeatIsNotLast", unmasked, 40, {0, 64}),
          message_slip("FoldedSkeinEmptyBeatAfterABlock", "skein-256:width=8", 33, {32, 0}),
          message_slip("FoldedSkeinLengthBeyondThePort", "skein-256:width=16", 2, {0, 24}),
          message_slip("FoldedSkeinShortBeatIsNotLast", "skein-256:width=16", 6, {1, 8}),
          message_slip("AnyHpcLengthBeyondThePort", any_hpc, 16, {9, 65}),
          message_slip("AnyHpcShortBeatIsNotLast", any_hpc, 16, {8, 32}),
          message_slip("AnyHpcEndsInItsSpice", any_hpc, 16, {.beat = 7, .ends_early = true}),
          decryption("Threefish", "threefish-256"),
          decryption("UnmaskedThreefish", "threefish-256:unroll=4,stages=5,mask=no"),
          decryption("FoldedThreefish", "threefish-256:width=8"),
          decryption("Serpent", "serpent"),
          decryption("FoldedSerpent", "serpent:width=8"),
          decryption("Hpc", "hpc"),
          decryption("AnyHpc", any_hpc)};
}

class Refusal : public testing::TestWithParam<Slip> {
 protected:
  void SetUp() override { REQUIRE_TOOL(verilator_spec); }

  // Of bytes that are not zero, so that none can be lost unseen.
  [[nodiscard]] Message message_of(std::size_t bytes) const {
    Random random;
    Message message = design.random_message(random);
    message.data.assign(bytes == 0 ? design.block_bytes() : bytes, 0xA5);
    message.bits.reset();
    return message;
  }

  static Transfers answer(Driver& driver, const Message& message, std::optional<Misstep> misstep) {
    while (driver.key_pending()) driver.step();
    driver.send(message, misstep);
    for (;;) {
      if (Transfers transfers = driver.step(); transfers.result) return transfers;
    }
  }

  Design design = parse_design(GetParam().design);
};

INSTANTIATE_TEST_SUITE_P(Ports, Refusal, testing::ValuesIn(slips()),
                         testing::PrintToStringParamName());

TEST_P(Refusal, GivesZerosWithAnErrorAndThenWorksAgain) {
  const Slip& slip = GetParam();
  const auto rtl = rtl_of(design);
  Driver driver(*rtl);

  const bool is_keyed = design.traits().keyed;
  if (is_keyed) driver.send_key(Bytes(slip.key_bytes, 0x5A), {}, slip.in_key);
  Message illegal = message_of(slip.message_bytes);
  illegal.decrypt = slip.decrypt;
  for (int time = 0; time < 2; ++time) {
    const Transfers refused = answer(driver, illegal, slip.in_message);
    EXPECT_TRUE(refused.result_is_error);
    EXPECT_THAT(refused.result, testing::Optional(Each(0)));
  }

  const KeyMaterial key{Bytes(is_keyed ? 32 : 0, 0x5A)};
  if (slip.in_key) driver.send_key(key.bytes);
  const Message legal = message_of(0);
  const Transfers answered = answer(driver, legal, {});
  EXPECT_FALSE(answered.result_is_error);
  EXPECT_EQ(answered.result, design.result(key, legal));
}

TEST(RandomTraffic, BreaksEveryKindOfRule) {
  for (const char* name : {"serpent:width=8", "skein-256:stages=2,mac=yes", "hpc:block=any"}) {
    const Design design = parse_design(name);
    TrafficCounts counts;
    run_random_traffic(*design.cycle_model(), design, 1000, 1, counts);
    EXPECT_GT(counts.illegal_keys, 0) << name;
    EXPECT_GT(counts.illegal_messages, 0) << name;
    EXPECT_GT(counts.withdrawn_beats, 0) << name;
  }
}

TEST(Mask, IsOnUnlessTheNameSaysNo) {
  EXPECT_EQ(parse_design("threefish-256").setting("mask"), "yes");
  EXPECT_EQ(parse_design("skein-512:mask=yes").name, "skein-512");
  EXPECT_EQ(parse_design("skein-512:mask=no").name, "skein-512:mask=no");
}

TEST(Mask, ChangesNothingInACoreThatNeverShowsItsState) {
  EXPECT_EQ(parse_design("threefish-256:width=8,mask=no").name, "threefish-256:width=8");
  EXPECT_EQ(parse_design("skein-256:mac=yes,mask=no").setting("mask"), "yes");
}

}  // namespace
}  // namespace roundfold
