#include <fmt/format.h>

#include <algorithm>

#include "verif/bench/verilate.hpp"
#include "verif/engines/engine.hpp"
#include "verif/tests/helpers.hpp"

namespace roundfold {
namespace {

struct Counts {
  int passed;
  int failed;
  int skipped;
  int code;
  bool operator==(const Counts&) const = default;
};

std::ostream& operator<<(std::ostream& stream, const Counts& counts) {
  return stream << fmt::format("{} passed, {} failed, {} skipped, exit code {}", counts.passed,
                               counts.failed, counts.skipped, counts.code);
}

Counts kat(Strings arguments) {
  arguments.insert(arguments.begin(), {"kat", "--json"});
  const Outcome outcome = run_roundfold(arguments);
  if (outcome.out.empty()) throw std::runtime_error(outcome.err);
  const Json result = outcome.json();
  return {result["passed"], result["failed"], result["skipped"], outcome.code};
}

Counts all_pass(int records) { return {records, 0, 0, 0}; }

class EveryEngine : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (const auto reason = unavailable_because(parse_engine(GetParam()))) GTEST_SKIP() << *reason;
    if (GetParam().starts_with("rtl")) REQUIRE_TOOL(verilator_spec);
  }

  static Counts run(const std::string& algorithm, const std::string& file, Strings more = {}) {
    append(more, {algorithm, vectors_folder() / "threefish" / file, "--on", GetParam()});
    return kat(more);
  }
};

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

  const bool has_2008 = GetParam() == "reference";
  const Counts nothing_checked{0, 0, 24, 2};
  EXPECT_EQ(run("threefish", "threefish_v1.1.rsp", {"--revision", "1.1"}),
            has_2008 ? all_pass(24) : nothing_checked);
  EXPECT_EQ(run("threefish-256", "threefish_v1.1.rsp", {"--revision", "1.1"}),
            has_2008 ? (Counts{8, 0, 16, 0}) : nothing_checked);
  EXPECT_EQ(run("threefish", "threefish_v1.1.rsp"), (Counts{0, 24, 0, 1}));
}

TEST(Kat, TheReferenceHasBuiltInAnswersFor2008) {
  EXPECT_EQ(kat({"threefish", "--revision", "1.1"}), all_pass(3));
}

class VectorFile : public testing::Test {
 protected:
  // The designers' all-zero Threefish-256 example.
  static std::string record(
      const std::string& ciphertext =
          "84da2a1f8beaee947066ae3e3103f1ad536db1f4a1192495116b9f3ce6133fd8") {
    return fmt::format(
        "COUNT = 0\nKEY = {0:064}\nTWEAK = {0:032}\nPLAINTEXT = {0:064}\n"
        "CIPHERTEXT = {1}\n",
        0, ciphertext);
  }

  Counts counts_of(const std::string& text, Strings more = {"threefish-256"}) {
    more.push_back(sandbox.write("my vectors.rsp", text));
    return kat(more);
  }

  Outcome outcome_of(const std::string& text) {
    return run_roundfold({"kat", "threefish-256", sandbox.write("my vectors.rsp", text)});
  }

  void expect_refused(const std::string& text, const std::string& message) {
    const Outcome outcome = outcome_of(text);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("my vectors.rsp" + message));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
  }

  Sandbox sandbox;
  const std::string two = "# two records\n\n" + record() + "\n" + record();
};

TEST_F(VectorFile, ReadsTheSameHoweverItWasTyped) {
  std::string upper = two;
  for (char& letter : upper) letter = static_cast<char>(std::toupper(letter));
  for (const std::string& text :
       {two, upper, lower(two), "\xEF\xBB\xBF" + two, replace_all(two, "\n", "\r\n"),
        replace_all(two, "\n", "\n\n \n"), replace_all(two, "\n\n", "\n"), std::string(trim(two)),
        replace_all(two, "0000", "00 00\t"), replace_all(two, " = ", "="),
        replace_all(two, "\n", "  # a remark\n"),
        replace_all(replace_all(two, "PLAINTEXT", "In"), "CIPHERTEXT", "Out")}) {
    EXPECT_EQ(counts_of(text), all_pass(2)) << text;
  }
}

TEST_F(VectorFile, BadInputIsNamedByLine) {
  expect_refused("", ": no records");
  expect_refused(replace_all(two, "TWEAK", "TWEEK"),
                 ":5: unknown field 'TWEEK'; use COUNT, KEY, TWEAK");
  expect_refused(replace_all(two, "KEY = 0", "KEY = "),
                 ":4: KEY: an odd number of hex digits (63)");
  expect_refused(replace_all(two, "KEY = 00", "KEY = "),
                 ":4: KEY has 31 bytes; expected 32, 64 or 128");
  expect_refused(replace_all(two, "84da", "84dg"), ":7: CIPHERTEXT: not hex at 'g2a1f");
  expect_refused(two + "KEY = " + std::string(2 * mebibyte, '0'), ":14: the line has");
}

TEST_F(VectorFile, ACutAnywhereInTheLastRecordIsAnError) {
  const Family& family = family_of("threefish-256");
  for (std::size_t kept = two.rfind("COUNT") + 1; kept < two.size() - 1; ++kept) {
    EXPECT_THROW(static_cast<void>(family.read_answers(two.substr(0, kept), "cut", {})), InputError)
        << kept;
  }
  expect_refused(two.substr(0, two.rfind("CIPHERTEXT")),
                 ":9: the record that starts here has no CIPHERTEXT; is it truncated?");
}

TEST_F(VectorFile, AWrongAnswerFailsAndShowsBothValues) {
  const std::string text = record() + record(std::string(64, 'f'));
  EXPECT_EQ(counts_of(text), (Counts{1, 1, 0, 1}));
  EXPECT_THAT(outcome_of(text).err, AllOf(HasSubstr("my vectors.rsp:6: encryption differs"),
                                          HasSubstr("expected ffff"), HasSubstr("got      84da")));
}

TEST_F(VectorFile, AnAnswerFrom2008SuggestsTheRevision) {
  const std::string text =
      record("e39756f9f3b6cf3ff91d2bc3d324ce618574ea1623b2367f88382e2a93afa858");
  EXPECT_THAT(outcome_of(text).err, HasSubstr("try --revision 1.1"));
}

TEST_F(VectorFile, SkipsAreCountedAndARunOfOnlySkipsIsAnError) {
  EXPECT_EQ(counts_of(two, {"threefish-512"}), (Counts{0, 0, 2, 2}));
  const std::string sections = "[ENCRYPT]\n" + record() + "[DECRYPT]\n" + record();
  EXPECT_EQ(counts_of(sections, {"threefish", "--on", "model"}), (Counts{1, 0, 1, 0}));
  EXPECT_EQ(counts_of(sections, {"threefish", "--on", "model", "--strict"}), (Counts{1, 0, 1, 1}));
  EXPECT_EQ(counts_of(sections, {"threefish", "--on", "model:direction=both"}), all_pass(2));
  EXPECT_THAT(
      run_roundfold({"kat", "threefish", sandbox.path("my vectors.rsp"), "--on", "model"}).out,
      HasSubstr("1 skipped: the design only encrypts"));
}

}  // namespace
}  // namespace roundfold
