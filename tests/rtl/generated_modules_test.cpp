// The modules that the tool writes for its own use. Exported and board tops are linted elsewhere.
#include "fpga/flow/harness.hpp"
#include "fpga/flow/synthesis.hpp"
#include "tests/helpers/hdl_tools.hpp"
#include "verif/bench/four_state.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

void expect_clean_under(HdlDesign hdl, const std::string& top, const std::string& text) {
  hdl.files.emplace_back(top + ".sv");
  hdl.texts[top + ".sv"] = text;
  hdl.top = top;
  hdl.parameters.clear();
  EXPECT_EQ(lint(hdl).err, "");
  EXPECT_THAT(text, testing::StartsWith("// SPDX-License-Identifier: MIT\n"));
}

TEST(GeneratedModules, TheFourStateBenchPassesLint) {
  REQUIRE_TOOL(verilator_spec);
  REQUIRE_TOOL(iverilog_spec);
  const Design design = parse_design("threefish-256");
  const auto model = design.cycle_model();
  const FourStateReplay replay(*model);
  const HdlDesign hdl = read_rtl(design).design();
  expect_clean_under(hdl, "rf_replay", replay.bench(hdl, FourStateReplay::MayBeUnknown::data));
}

TEST(GeneratedModules, TheHarnessTopPassesLint) {
  REQUIRE_TOOL(verilator_spec);
  HdlDesign hdl{.files = {harness_source(), "rf_core.sv"}, .top = core_module, .parameters = {}};
  hdl.texts["rf_core.sv"] = R"(
module rf_core (input logic clk_i, input logic [7:0] a_i, b_i, output logic [7:0] sum_o);
  always_ff @(posedge clk_i) sum_o <= a_i + b_i;
endmodule
)";
  expect_clean_under(
      hdl, harness_top_module,
      harness_top({{"clk_i", true, 1}, {"a_i", true, 8}, {"b_i", true, 8}, {"sum_o", false, 8}}));
}

}  // namespace
}  // namespace roundfold
