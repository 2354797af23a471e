// The tiers as engines. The library's own tests are in tests/library.
#include "algorithms/registry.hpp"
#include "tests/helpers/kernel_helpers.hpp"

namespace roundfold {
namespace {

class Kernels : public TierTest {
 protected:
  Outcome on_tier(Strings arguments) {
    append(arguments, {"--on", "cpu:" + std::string(tier_name(GetParam())), "--json"});
    return run_roundfold(arguments);
  }
};

INSTANTIATE_TEST_SUITE_P(Tiers, Kernels, testing::ValuesIn(all_tiers), tier_test_name);

TEST_P(Kernels, PassEveryBuiltInAnswerOfEveryRevision) {
  for (const Algorithm* family : core_families()) {
    for (const std::string& revision : family->revisions) {
      const Outcome outcome = on_tier({"kat", family->family, "--revision", revision, "--strict"});
      EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
    }
  }
}

TEST(KernelTimes, BenchChecksAndTimesEveryMode) {
  for (const std::string algorithm : {"serpent", "threefish-1024", "skein-256"}) {
    for (const std::string& mode : algorithm_named(algorithm).required_cpu().modes) {
      const Json row = run_roundfold({"bench", algorithm, "--mode", mode, "--json"}).json();
      EXPECT_EQ(row["mode"], mode);
      EXPECT_GT(row["ns_per_byte"], 0);
      EXPECT_GT(row["single_stream_mbps"], 0);
      EXPECT_LE(row["single_stream_mbps"], row["throughput_mbps"]);
    }
  }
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

TEST(Dispatch, ResumingKeepsTheRowOfAMissingTier) {
  REQUIRE_TOOL("qemu-x86_64");
  REQUIRE_TOOL("gnuplot");
  const Sandbox sandbox;
  const std::string plan = sandbox.write(
      "plan.toml", "[[software]]\nalgorithm = 'serpent'\nengines = 'cpu:all'\nbytes = 64");
  const Strings sweep{"sweep", plan, "--out", sandbox.path("out"), "--resume"};
  const auto stored = [&] { return Json::parse(read_file(sandbox.path("out/results.json"))); };
  const Outcome first = run_on("Haswell", sweep);
  ASSERT_EQ(first.code, 0) << first.out << first.err;
  const Json both = stored()["rows"];
  ASSERT_EQ(both.size(), 2);

  const Outcome resumed = run_on("Nehalem", sweep);
  EXPECT_THAT(resumed.err, AllOf(HasSubstr("2 rows kept, 0 points"), Not(HasSubstr("outside"))));
  const Json kept = stored()["rows"];
  ASSERT_EQ(kept.size(), 2);
  for (const Json& row : both) EXPECT_THAT(kept, testing::Contains(row));
}
#endif

}  // namespace
}  // namespace roundfold
