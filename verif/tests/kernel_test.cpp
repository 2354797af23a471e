#include "roundfold/threefish.hpp"
#include "verif/tests/kernel_helpers.hpp"

namespace roundfold {
namespace {

class Kernels : public TierTest {};

INSTANTIATE_TEST_SUITE_P(Tiers, Kernels, testing::ValuesIn(all_tiers), tier_test_name);

// The widest batch is 32 blocks, so these counts cross every boundary between paths twice.
TEST_P(Kernels, MatchTheReferenceAtEveryBlockCountAndAlignment) {
  for (const auto& algorithm : algorithms_named("threefish")) {
    const Family& family = family_of(algorithm);
    for (std::size_t blocks = 0; blocks <= 70; ++blocks) {
      for (const bool decrypt : {false, true}) {
        SCOPED_TRACE(testing::Message() << algorithm << " " << blocks << " blocks " << decrypt);
        const Bytes key = random_bytes(family.key_bytes(algorithm), random);
        const Message message{random_bytes(blocks * key.size(), random), random_bytes(16, random),
                              decrypt};
        ASSERT_NO_FATAL_FAILURE(expect_as_reference(algorithm, key, message, "1.3"));
      }
    }
  }
}

TEST(KernelErrors, BadBuffersAreRefusedAndLeftAlone) {
  const Threefish<256> cipher(std::array<std::uint8_t, 32>{}, std::array<std::uint8_t, 16>{});
  Bytes buffer(128);
  const std::span all(buffer);
  EXPECT_EQ(cipher.encrypt_ecb(all.first(31), all.last(31)), Status::bad_length);
  EXPECT_EQ(cipher.decrypt_ecb(all.first(64), all.last(32)), Status::bad_length);
  EXPECT_EQ(cipher.encrypt_ecb(all.first(64), all.subspan(32, 64)), Status::overlapping_buffers);
  EXPECT_EQ(cipher.encrypt_ecb(all.subspan(1, 64), all.first(64)), Status::overlapping_buffers);
  EXPECT_EQ(buffer, Bytes(128));
  EXPECT_EQ(cipher.encrypt_ecb(all.first(64), all.last(64)), Status::ok);
}

#ifdef __x86_64__
Outcome run_on(const std::string& processor, const Strings& arguments) {
  Strings command{"qemu-x86_64", "-cpu", processor, roundfold_program()};
  append(command, arguments);
  return run_program(command);
}

TEST(Dispatch, AnOlderProcessorGetsTheTierThatItHas) {
  REQUIRE_TOOL("qemu-x86_64");
  for (const auto& [processor, engine] :
       {std::pair{"Nehalem", "cpu:portable"}, std::pair{"Haswell", "cpu:avx2"}}) {
    const Json result = run_on(processor, {"kat", "threefish", "--on", "cpu", "--json"}).json();
    EXPECT_EQ(result["engine"], engine);
    EXPECT_EQ(result["passed"], 8);
    EXPECT_EQ(run_on(processor, {"kat", "hpc", "--on", "cpu", "--sample", "0"}).code, 0);
  }
}

TEST(Dispatch, AMissingTierIsSkippedAndNeverRun) {
  REQUIRE_TOOL("qemu-x86_64");
  const Outcome kat = run_on("Nehalem", {"kat", "threefish", "--on", "cpu:avx2", "--json"});
  EXPECT_EQ(kat.code, 2);
  EXPECT_EQ(kat.json()["skipped"], 8);
  const Outcome bench = run_on("Nehalem", {"bench", "threefish-256", "--on", "cpu:avx512"});
  EXPECT_EQ(bench.code, 3);
  EXPECT_THAT(bench.err, HasSubstr("cannot run cpu:avx512; its best tier is cpu:portable"));
}
#endif

}  // namespace
}  // namespace roundfold
