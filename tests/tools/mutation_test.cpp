#include "tools/signoff/mutation.hpp"

#include "algorithms/registry.hpp"
#include "tests/helpers/helpers.hpp"
#include "tools/signoff/designs.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold::signoff {
namespace {

using enum Trial::Verdict;

TEST(Faults, EachChangesOneThingInTheCodeAndNoneInCommentsDeclarationsOrAssertions) {
  const std::string text =
      "  logic [A - 1:0] a;\n"
      "  // a && b\n"
      "`ifdef ROUNDFOLD_ASSERTIONS\n"
      "  always @(posedge clk_i) assert (a && b);\n"
      "`endif\n"
      "  assign c = a[3] == 4'd5;  // d + e\n";
  Strings changed;
  for (const Fault& fault : possible_faults("f.sv", text)) changed.push_back(fault.after);
  EXPECT_THAT(changed, ElementsAre("assign c = a[3] != 4'd5;", "assign c = a[3] == 4'd0;"));
  EXPECT_EQ(with_fault(text, possible_faults("f.sv", text).front()), replace_all(text, "==", "!="));
}

TEST(Faults, EveryExplainedSurvivorCanStillBePlanted) {
  for (const Trial& known : explained_survivors()) {
    auto faults =
        possible_faults(known.fault.file, read_file(data_folder() / "rtl" / known.fault.file));
    for (Fault& fault : faults) fault.line = 0;
    EXPECT_THAT(faults, testing::Contains(known.fault)) << known.fault.after;
    EXPECT_FALSE(known.detail.empty());
  }
}

TEST(Faults, AreTriedOnTheCatalogue) {
  Strings catalogue;
  for (const Algorithm* family : core_families()) append(catalogue, family->hardware->catalogue);
  EXPECT_THAT(telling_designs_first(), testing::UnorderedElementsAreArray(catalogue));
}

class LongMutation : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_TOOL(verilator_spec); }
};

TEST_F(LongMutation, ASeededSampleIsCaught) {
  const std::vector<Trial> trials = run_mutation({.faults_per_family = 1, .scope = Scope::cores});
  EXPECT_EQ(trials.size(), 4);
  for (const Trial& trial : trials) EXPECT_NE(trial.verdict, missed) << trial.fault.after;
  EXPECT_GT(std::ranges::count(trials, caught, &Trial::verdict), 2);
}

TEST_F(LongMutation, ASeededSampleInTheWrappersIsCaught) {
  const std::vector<Trial> trials =
      run_mutation({.faults_per_family = 1, .scope = Scope::wrappers});
  ASSERT_EQ(trials.size(), 2);
  EXPECT_THAT(trials[0].fault.file, testing::StartsWith("bus/"));
  EXPECT_THAT(trials[1].fault.file, testing::StartsWith("board/"));
  for (const Trial& trial : trials) EXPECT_EQ(trial.verdict, caught) << trial.fault.after;
}

TEST_F(LongMutation, OnlyADifferenceCountsAsACatch) {
  const auto verdict_on = [](const std::string& after) -> std::optional<Trial::Verdict> {
    const auto trial =
        try_fault({"threefish/rf_threefish.sv", 1, "!rst_ni || wipe_i", after}, {"threefish-256"});
    return trial ? std::optional(trial->verdict) : std::nullopt;
  };
  EXPECT_EQ(verdict_on("!rst_ni"), caught);
  EXPECT_EQ(verdict_on("!rst_ni || wipe_i || 1'b0"), same_code);
  EXPECT_EQ(verdict_on("!rst_ni ||"), std::nullopt);
  EXPECT_EQ(verdict_on("!rst_ni || wipe_i || $time == 64'd7"), missed);
}

}  // namespace
}  // namespace roundfold::signoff
