// The engines of `kat`, on the built-in answers and the published files.
#include "app/measure/engine_names.hpp"
#include "tests/helpers/kat_helpers.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/engines/check.hpp"
#include "verif/engines/core_engine.hpp"

namespace roundfold {
namespace {

class EngineTest : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (const auto reason = unavailable_because(parse_engine(GetParam()))) GTEST_SKIP() << *reason;
    if (GetParam().starts_with("rtl")) REQUIRE_TOOL(verilator_spec);
  }

  static Counts run(const std::string& algorithm, const std::string& file, Strings more = {}) {
    const std::string family = algorithm.substr(0, algorithm.find('-'));
    append(more, {algorithm, vectors_folder() / family / file, "--on", GetParam()});
    return kat(more);
  }
};

class EveryEngine : public EngineTest {};

INSTANTIATE_TEST_SUITE_P(Kat, EveryEngine,
                         testing::Values("reference", "cpu", "cpu:portable", "cpu:avx2",
                                         "cpu:avx512", "model", "model:unroll=all,direction=both",
                                         "rtl", "rtl:unroll=4,stages=5,direction=both"),
                         test_name);

TEST_P(EveryEngine, PassesTheBuiltInAnswers) {
  EXPECT_EQ(kat({"threefish", "--on", GetParam()}), all_pass(8));
  EXPECT_EQ(kat({"threefish-512", "--on", GetParam(), "--strict"}), all_pass(4));
}

TEST_P(EveryEngine, GivesTheExactCountsForEachFile) {
  REQUIRE_VECTORS();
  EXPECT_EQ(run("threefish-256", "threefish256.rsp"), all_pass(64));
  EXPECT_EQ(run("threefish-512", "threefish512.rsp"), all_pass(64));
  EXPECT_EQ(run("threefish-1024", "threefish1024.rsp"), all_pass(64));
  EXPECT_EQ(run("threefish-512", "botan_threefish.vec"), all_pass(5));
  EXPECT_EQ(run("threefish", "../skein/skein_golden_kat_short_internals.txt"), some_skipped(6, 19));

  const bool has_2008 = GetParam() == "reference" || GetParam().starts_with("cpu");
  EXPECT_EQ(run("threefish", "threefish_v1.1.rsp", {"--revision", "1.1"}),
            has_2008 ? all_pass(24) : all_skipped(24));
  EXPECT_EQ(run("threefish-256", "threefish_v1.1.rsp", {"--revision", "1.1"}),
            has_2008 ? some_skipped(8, 16) : all_skipped(24));
  EXPECT_EQ(run("threefish", "threefish_v1.1.rsp"), all_fail(24));
}

TEST(Kat, TheReferencePassesEveryBuiltInAnswer) {
  EXPECT_EQ(kat({"serpent"}), all_pass(15));
  EXPECT_EQ(kat({"skein"}), all_pass(44));
  EXPECT_EQ(kat({"skein", "--revision", "1.1"}), all_pass(4));
  EXPECT_EQ(kat({"threefish", "--revision", "1.1"}), all_pass(3));
}

TEST(Kat, FlagsChooseAmongTheBuiltInAnswers) {
  EXPECT_EQ(kat({"serpent", "--mode", "XTS"}), all_pass(2));
  EXPECT_EQ(kat({"skein", "--mode", "tree"}), all_pass(5));
  EXPECT_EQ(kat({"skein", "--digest-bits", "224"}), all_pass(3));
  EXPECT_EQ(kat({"serpent", "--sample", "1"}), some_skipped(12, 3));
}

TEST(Kat, EveryDesignOfTheCatalogueHasBuiltInAnswers) {
  for (const Algorithm* family : core_families()) {
    for (const auto& name : family->hardware->catalogue) {
      const std::string algorithm = name.substr(0, name.find(':'));
      const std::string engine = "model" + name.substr(algorithm.size());
      EXPECT_EQ(kat({algorithm, "--on", engine, "--sample", "0"}).code, 0) << name;
    }
  }
}

TEST(Kat, EveryUsualDigestSizeHasBuiltInAnswers) {
  for (const int state : {256, 512, 1024}) {
    for (const int digest : {128, 160, 224, 256, 384, 512, 1024}) {
      if (digest > state) continue;
      const std::string engine = fmt::format("model:digest={}", digest);
      EXPECT_EQ(kat({fmt::format("skein-{}", state), "--on", engine}).code, 0) << state << engine;
    }
  }
}

TEST(Kat, ASkipSaysWhatToAdd) {
  EXPECT_THAT(run_kat({"skein-512", "--on", "model"}).out,
              AllOf(HasSubstr("1 skipped: the design takes no key; add mac=yes"),
                    HasSubstr("another digest size; add digest=224\n"),
                    HasSubstr("another digest size; add digest=256,mac=yes"),
                    HasSubstr("this engine lacks messages that end inside a byte"),
                    HasSubstr("this engine lacks tree hashing; use --on reference or --on cpu")));
  EXPECT_THAT(run_kat({"skein-256", "--on", "model"}).out,
              AllOf(HasSubstr("this engine lacks digests of this size"),
                    HasSubstr("this engine lacks personalization")));
  EXPECT_THAT(run_kat({"skein", "--on", "model:digest=384"}).out,
              HasSubstr("digest must be a multiple of 8 from 8 to 256"));
  EXPECT_THAT(run_kat({"skein", "--on", "model", "--revision", "1.1"}).err,
              HasSubstr("no record was checked: this engine lacks revision 1.1"));
}

TEST(Kat, EveryFileMustHaveARecordChecked) {
  const Sandbox sandbox;
  for (const std::string algorithm : {"threefish-256", "threefish-512"}) {
    const Strings command{"vectors", algorithm, "--cases", "2", "--out", sandbox.path(algorithm)};
    ASSERT_EQ(run_roundfold(command).code, 0);
  }
  const std::string narrow = sandbox.path("threefish-256/threefish-256.rsp");
  const std::string wide = sandbox.path("threefish-512/threefish-512.rsp");
  EXPECT_EQ(kat({"threefish", narrow, wide}), all_pass(4));
  EXPECT_EQ(kat({"threefish-256", narrow, wide}), (Counts{2, 0, 2, 2}));
  EXPECT_THAT(run_kat({"threefish-256", wide, narrow}).err,
              AllOf(HasSubstr(wide + ": no record was checked: the record is for threefish-512"),
                    Not(HasSubstr(narrow))));
}

TEST(Kat, ChangedRtlIsNeverPassedByAnotherEngine) {
  const Outcome outcome = run_kat({"threefish-256", "--rtl-dir", data_folder() / "rtl"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("--rtl-dir goes with --on rtl"));
}

TEST(Kat, AFaultyCoreIsToldFromAFaultyFile) {
  REQUIRE_TOOL(verilator_spec);
  const Sandbox sandbox;
  const std::string rtl =
      sandbox.faulty_rtl("threefish/rf_threefish_pkg.sv", "64'h1BD1", "64'h1BD0");
  const Outcome outcome = run_kat({"threefish-256", "--on", "rtl", "--rtl-dir", rtl});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("the reference passes this record, so the fault is in rtl"));
}

struct Seen {
  int resets = 0;
  int keys = 0;
  std::set<int> ids;
  bool stuck = false;  // while this is set, the core takes no message
};

// A cycle model that reports what reaches its ports.
class WatchedCore final : public Core {
 public:
  WatchedCore(const Design& design, Seen& seen) : core_(design.cycle_model()), seen_(seen) {}

  [[nodiscard]] PortWidths ports() const override { return core_->ports(); }
  [[nodiscard]] const Outputs& outputs() const override { return core_->outputs(); }
  void clock() override { core_->clock(); }

  void settle(const Inputs& offered) override {
    Inputs inputs = offered;
    inputs.in_valid = inputs.in_valid && !seen_.stuck;
    core_->settle(inputs);
    if (!inputs.rst_n) ++seen_.resets;
    if (inputs.key_valid && inputs.key_last && outputs().key_ready) ++seen_.keys;
    if (inputs.in_valid) seen_.ids.insert(inputs.in_id);
  }

 private:
  std::unique_ptr<Core> core_;
  Seen& seen_;
};

class CoreEngine : public testing::Test {
 protected:
  // Leaves in `answers` the built-in ones that the design can run.
  void start(const std::string& name) {
    const Design design = parse_design(name);
    engine = make_core_engine(
        design, [design, this] { return std::make_unique<WatchedCore>(design, seen); });
    answers = design.record->answers->built_in("1.3");
    std::erase_if(answers, [&](const KnownAnswer& answer) {
      return answer.algorithm != design.algorithm || engine->refusal(answer);
    });
  }

  Seen seen;
  std::unique_ptr<Engine> engine;
  KnownAnswers answers;
};

TEST_F(CoreEngine, LoadsAKeyOnlyWhenItChanges) {
  start("threefish-512:direction=both");
  for (const KnownAnswer& answer : answers) EXPECT_EQ(check(*engine, answer), std::nullopt);
  EXPECT_EQ(answers.size(), 4);
  EXPECT_EQ(seen.keys, 2);
  EXPECT_EQ(seen.resets, 1);
}

TEST_F(CoreEngine, SpreadsRecordsOverTheIds) {
  start("skein-256:unroll=4,stages=5,mac=yes");
  for (const KnownAnswer& answer : answers) EXPECT_EQ(check(*engine, answer), std::nullopt);
  EXPECT_THAT(seen.ids, ElementsAre(0, 1, 2, 3, 4));
}

TEST_F(CoreEngine, AHangFailsOnlyItsOwnRecord) {
  start("threefish-256");
  seen.stuck = true;
  EXPECT_THAT(check(*engine, answers.front()).value_or(""), HasSubstr("the core hangs"));
  seen.stuck = false;
  EXPECT_EQ(check(*engine, answers.front()), std::nullopt);
}

class SerpentCore : public EngineTest {};

INSTANTIATE_TEST_SUITE_P(Kat, SerpentCore,
                         testing::Values("model", "model:direction=both", "rtl:direction=both"),
                         test_name);

TEST_P(SerpentCore, RunsTheModesAndTheChains) {
  const bool decrypts = GetParam().ends_with("both");
  EXPECT_EQ(kat({"serpent", "--on", GetParam()}), decrypts ? all_pass(15) : some_skipped(13, 2));
}

TEST_P(SerpentCore, GivesTheExactCountsForEachFile) {
  REQUIRE_VECTORS();
  EXPECT_EQ(run("serpent", "serpent_keylen.rsp"), all_pass(128));
  EXPECT_EQ(run("serpent", "serpent_ecb.rsp"), all_pass(18));
  EXPECT_EQ(run("serpent", "serpent_cbc.rsp"), all_pass(18));
  EXPECT_EQ(run("serpent", "serpent_ctr.rsp"), all_pass(44));
  EXPECT_EQ(run("serpent", "serpent_xts.rsp"), all_pass(41));
  EXPECT_EQ(run("serpent", "aes-submission/ecb_tbl.txt"), all_pass(1536));
  EXPECT_EQ(run("serpent", "nessie/Serpent-192-128.verified.test-vectors", {"--sample", "2"}),
            some_skipped(580, 576));
  EXPECT_EQ(run("serpent", "aes-submission/cbc_d_m.txt", {"--sample", "2"}),
            GetParam().ends_with("both") ? some_skipped(2, 1198) : all_skipped(1200));
}

class SkeinCore : public EngineTest {};

INSTANTIATE_TEST_SUITE_P(Kat, SkeinCore,
                         testing::Values("model:unroll=4,mac=yes",
                                         "model:unroll=4,stages=5,mac=yes", "rtl:unroll=4,mac=yes"),
                         test_name);

TEST_P(SkeinCore, HashesWholeBytesWithAndWithoutAKey) {
  EXPECT_EQ(kat({"skein-512", "--on", GetParam()}), some_skipped(3, 11));
}

TEST_P(SkeinCore, GivesTheExactCountsForEachFile) {
  REQUIRE_VECTORS();
  EXPECT_EQ(run("skein-512", "ShortMsgKAT_512.txt"), some_skipped(256, 1792));
  EXPECT_EQ(run("skein-512", "LongMsgKAT_512.txt"), some_skipped(65, 448));
  EXPECT_EQ(run("skein-512", "MonteCarlo_512.txt", {"--sample", "2"}), some_skipped(2, 98));
  EXPECT_EQ(run("skein-512", "skein_golden_kat.txt"), some_skipped(48, 443));
  EXPECT_EQ(run("skein-512", "ShortMsgKAT_256.txt"), all_skipped(2048));
  EXPECT_EQ(run("skein-512", "skein_tree.rsp"), all_skipped(27));
}

struct PublishedFile {
  std::string path;
  Strings arguments;
  int records;
  int slow = 0;  // of those
};

const std::vector<PublishedFile> published_files{
    {"serpent/aes-submission/ecb_vk.txt", {"serpent"}, 576},
    {"serpent/aes-submission/ecb_vt.txt", {"serpent"}, 384},
    {"serpent/aes-submission/ecb_tbl.txt", {"serpent"}, 1536},
    {"serpent/aes-submission/ecb_iv.txt", {"serpent"}, 12},
    {"serpent/aes-submission/ecb_e_m.txt", {"serpent"}, 1200, 1200},
    {"serpent/aes-submission/ecb_d_m.txt", {"serpent"}, 1200, 1200},
    {"serpent/aes-submission/cbc_e_m.txt", {"serpent"}, 1200, 1200},
    {"serpent/aes-submission/cbc_d_m.txt", {"serpent"}, 1200, 1200},
    {"serpent/nessie/Serpent-128-128.verified.test-vectors", {"serpent"}, 1028, 514},
    {"serpent/nessie/Serpent-192-128.verified.test-vectors", {"serpent"}, 1156, 578},
    {"serpent/nessie/Serpent-256-128.verified.test-vectors", {"serpent"}, 1284, 642},
    {"serpent/serpent_keylen.rsp", {"serpent"}, 128},
    {"serpent/serpent_ecb.rsp", {"serpent"}, 18},
    {"serpent/serpent_cbc.rsp", {"serpent"}, 18},
    {"serpent/serpent_ctr.rsp", {"serpent"}, 44},
    {"serpent/serpent_xts.rsp", {"serpent"}, 41},
    {"skein/skein_golden_kat.txt", {"skein"}, 491},
    {"skein/skein_golden_kat_short.txt", {"skein"}, 19},
    {"skein/ShortMsgKAT_256.txt", {"skein-512"}, 2048},
    {"skein/ShortMsgKAT_512.txt", {"skein-512"}, 2048},
    {"skein/LongMsgKAT_512.txt", {"skein-512"}, 513},
    {"skein/MonteCarlo_224.txt", {"skein-512"}, 100, 100},
    {"skein/MonteCarlo_256.txt", {"skein-512"}, 100, 100},
    {"skein/MonteCarlo_384.txt", {"skein-512"}, 100, 100},
    {"skein/MonteCarlo_512.txt", {"skein-512"}, 100, 100},
    {"skein/ExtremelyLongMsgKAT_224.txt", {"skein-512"}, 1, 1},
    {"skein/ExtremelyLongMsgKAT_256.txt", {"skein-512"}, 1, 1},
    {"skein/ExtremelyLongMsgKAT_384.txt", {"skein-512"}, 1, 1},
    {"skein/ExtremelyLongMsgKAT_512.txt", {"skein-512"}, 1, 1},
    {"skein/v1.1/ShortMsgKAT_256.txt", {"skein-256", "--revision", "1.1"}, 2048},
    {"skein/v1.1/MonteCarlo_256.txt", {"skein-256", "--revision", "1.1"}, 100, 100},
    {"skein/v1.1/MonteCarlo_512.txt", {"skein-512", "--revision", "1.1"}, 100, 100},
    {"skein/skein256.rsp", {"skein"}, 56},
    {"skein/skein512.rsp", {"skein"}, 56},
    {"skein/skein1024.rsp", {"skein"}, 56},
    {"skein/skein_bits.rsp", {"skein"}, 15},
    {"skein/skein_tree.rsp", {"skein"}, 27},
    {"skein/skein_stream_kdf.rsp", {"skein"}, 15},
    {"skein/skein_prng.rsp", {"skein"}, 6}};

Counts run_published(const PublishedFile& file, const Strings& more) {
  Strings arguments = file.arguments;
  append(arguments, more);
  arguments.push_back(vectors_folder() / file.path);
  return kat(arguments);
}

void expect_samples_pass(const std::string& engine, int most_slow_records) {
  for (const PublishedFile& file : published_files) {
    // A lone slow record is a gigabyte long.
    const int sample = file.slow == 1 && most_slow_records < 100 ? 0 : most_slow_records;
    const int left_out = std::max(file.slow - sample, 0);
    EXPECT_EQ(run_published(file, {"--on", engine, "--sample", std::to_string(sample)}),
              left_out == file.records ? all_skipped(left_out)
                                       : some_skipped(file.records - left_out, left_out))
        << file.path;
  }
}

class Software : public EngineTest {};
class LongSoftware : public EngineTest {};

INSTANTIATE_TEST_SUITE_P(Kat, Software,
                         testing::Values("reference", "cpu:portable", "cpu:avx2", "cpu:avx512"),
                         test_name);
INSTANTIATE_TEST_SUITE_P(LongKat, LongSoftware,
                         testing::Values("cpu:portable", "cpu:avx2", "cpu:avx512"), test_name);

TEST_P(Software, PassesASampleOfEveryPublishedFile) {
  REQUIRE_VECTORS();
  expect_samples_pass(GetParam(), 12);
  EXPECT_EQ(run("skein", "skein_golden_kat_short_internals.txt"), some_skipped(19, 6));
}

TEST_P(LongSoftware, PassesALargerSample) {
  REQUIRE_VECTORS();
  expect_samples_pass(GetParam(), 100);
}

TEST(LongKat, TheReferencePassesEverySlowRecord) {
  REQUIRE_VECTORS();
  for (const PublishedFile& file : published_files) {
    if (file.slow == 0) continue;
    EXPECT_EQ(run_published(file, {"--strict"}), all_pass(file.records)) << file.path;
  }
}

}  // namespace
}  // namespace roundfold
