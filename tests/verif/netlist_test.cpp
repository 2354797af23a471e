#include "fpga/devices/devices.hpp"
#include "tests/helpers/shell.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

class Netlist : public ShellTest {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(verilator_spec);
    REQUIRE_TOOL(yosys_spec);
  }
};

TEST_F(Netlist, BadFlagsAreExplained) {
  expect_error("roundfold sim serpent --netlist xc9", 2, "ice40-hx8k");
  expect_error("roundfold sim serpent --netlist ecp5-25k --coverage", 2,
               "do not go with --netlist");
}

TEST_F(Netlist, WhatOnlySynthesisSeesIsCaughtAndCanBeReplayed) {
  const std::string rtl = folder.faulty_rtl("common/rf_ram.sv", "  assign read_data_o = read_q;",
                                            "`ifdef YOSYS\n  assign read_data_o = read_q | "
                                            "1'b1;\n`else\n  assign read_data_o = read_q;\n`endif");
  const std::string sim =
      "roundfold sim threefish-256:width=8 --cases 5 --rtl-dir " + shell_quote(rtl);
  output_of(sim);
  const Json failure = shell(sim + " --netlist ice40-up5k --json").json()["failure"];
  EXPECT_EQ(failure["signal"], "out_data_o");
  expect_error(failure["replay"], 1, "out_data_o");
}

class LongNetlist : public Netlist, public testing::WithParamInterface<std::string> {};

// The smallest of each family that has RAM.
INSTANTIATE_TEST_SUITE_P(LongFamilies, LongNetlist,
                         testing::Values("threefish-256:width=16,direction=both",
                                         "skein-256:width=8", "serpent:width=8,keys=stored",
                                         "hpc:keys=host"),
                         test_name);

TEST_P(LongNetlist, MatchesTheCycleModelOnEachFamilyOfFpga) {
  for (const std::string device : {"ice40-hx8k", "ecp5-25k"}) {
    const Json result =
        Json::parse(output_of("roundfold sim --json " + GetParam() + " --netlist " + device));
    EXPECT_EQ(result["netlist"], device);
    EXPECT_EQ(result["cases"], 200);
    EXPECT_GT(result["traffic"]["wipes_in_flight"], 0);
  }
}

}  // namespace
}  // namespace roundfold
