#include "verif/bench/four_state.hpp"

#include "tests/helpers/shell.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

class FourState : public ShellTest {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(verilator_spec);
    REQUIRE_TOOL(iverilog_spec);
  }

  // The fault must be one that two states cannot show.
  Json failure_with(const std::string& from, const std::string& to) const {
    const std::string rtl = folder.faulty_rtl("threefish/rf_threefish.sv", from, to);
    const std::string sim =
        "roundfold sim threefish-256:unroll=4 --cases 3 --rtl-dir " + shell_quote(rtl);
    output_of(sim);
    const Outcome outcome = shell(sim + " --four-state --json");
    EXPECT_EQ(outcome.code, 1) << outcome.err;
    return outcome.json()["failure"];
  }
};

TEST_F(FourState, ARegisterWithoutAResetShowsOnAControlOutput) {
  const Json failure = failure_with("assign out_last_o  = 1'b1;",
                                    "logic flip; always_ff @(posedge clk_i) flip <= !flip;\n"
                                    "assign out_last_o = flip || !flip;");
  EXPECT_EQ(failure["signal"], "out_last_o");
  EXPECT_EQ(failure["actual"], "x");
  EXPECT_EQ(failure["cycle"], 1);
  EXPECT_THAT(failure["replay"].get<std::string>(), HasSubstr("--four-state"));
}

TEST_F(FourState, AnIdleInputThatReachesAResultShows) {
  const Json failure =
      failure_with("out_valid_o ? result :", "out_valid_o ? result ^ key_data_i ^ key_data_i :");
  EXPECT_EQ(failure["signal"], "out_data_o");
  EXPECT_EQ(failure["context"], "an unknown value under Icarus");
}

TEST_F(FourState, TheExampleOfAUsersCorePasses) {
  fs::copy(data_folder() / "examples/own-core", folder.path());
  EXPECT_THAT(output_of("roundfold sim threefish-256 --four-state --top wrapped_threefish "
                        "--rtl plain_threefish.sv wrapped_threefish.sv"),
              HasSubstr("no unknown value"));
}

class LongFourState : public FourState, public testing::WithParamInterface<std::string> {};

// rf_hpc_any takes a minute over one key, so its own bench under Icarus stands for it.
INSTANTIATE_TEST_SUITE_P(
    LongTops, LongFourState,
    testing::Values("threefish-256:unroll=4,stages=5,direction=both",
                    "threefish-256:width=16,direction=both", "skein-256:unroll=4,stages=5,mac=yes",
                    "skein-256:width=16,mac=yes", "serpent:direction=both,keys=stored",
                    "serpent:width=32,direction=both", "hpc:stages=2,direction=both,keys=host"),
    test_name);

TEST_P(LongFourState, NoOutputIsUnknown) {
  EXPECT_THAT(output_of("roundfold sim --four-state --cases 3 " + GetParam()),
              HasSubstr("no unknown value"));
}

}  // namespace
}  // namespace roundfold
