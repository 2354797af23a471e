// The FPGA flow with the real tools, on a design small enough to be quick.
#include "fpga/flow/routing.hpp"
#include "verif/tests/helpers.hpp"

namespace roundfold {
namespace {

HdlSnapshot counter(int bits) {
  return HdlSnapshot({{data_folder() / "verif/tests/rtl/counter.sv"}, "counter", {{"Bits", bits}}});
}

class Flow : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(yosys_spec);
    REQUIRE_TOOL(*device.architecture->nextpnr);
  }

  Sandbox sandbox;
  Cache cache{sandbox.path()};
  TimedSteps steps{cache, std::chrono::minutes(5)};
  const Device& device = device_named(GetParam());
};

INSTANTIATE_TEST_SUITE_P(Devices, Flow, testing::ValuesIn(device_names()), test_name);

TEST_P(Flow, ACounterIsCountedAloneAndRoutedInItsHarness) {
  const Netlist netlist = synthesize(steps, counter(32), device).value();
  EXPECT_EQ(netlist.ffs, 64);
  EXPECT_EQ(netlist.brams, 0);
  // One for each bit of the sum, and perhaps an inverter or two.
  EXPECT_THAT(netlist.luts, AllOf(testing::Ge(32), testing::Le(34)));

  // The sum's flip-flops share their LUTs' cells, and the delayed ones need their own. The ends of
  // the carry chain and the constants take a few more.
  const Packing packing = pack(steps, netlist, device).value();
  EXPECT_THAT(packing.logic_cells, AllOf(testing::Ge(64), testing::Le(74)));
  EXPECT_EQ(packing.harness_cells, 1 + 22);
  EXPECT_EQ(packing.shortage, "");

  const Route result = route(steps, netlist, device, 1);
  ASSERT_EQ(result.outcome, Route::Outcome::routed) << result.note;
  EXPECT_THAT(result.fmax_mhz, AllOf(testing::Gt(30), testing::Lt(500)));

  const fs::path job = sandbox.path(result.job);
  fs::remove(job / "report.json");
  ASSERT_EQ(run_program({"sh", job / "rerun.sh"}).code, 0);
  EXPECT_EQ(Json::parse(read_file(job / "report.json"))["fmax"].front()["achieved"],
            result.fmax_mhz);
}

// Lines as nextpnr 0.11 prints them.
TEST(RouterLog, AStallIsJudgedByTheWorkDone) {
  const std::string start = "Info:     at iteration #9999, type ALL\nInfo: Routing 1000 arcs.\n";
  EXPECT_FALSE(router_has_stalled(""));
  EXPECT_FALSE(router_has_stalled(
      start + "Info:       3000 |  454  2545 |  300  700 |  92|  2.15  7.10|\n"));
  EXPECT_TRUE(router_has_stalled(
      start + "Info:      99000 |  454  2545 |  300  700 |  92|  2.15  7.10|\n"));
  EXPECT_FALSE(
      router_has_stalled("Info:     iter=178 wires=50484 overused=1 overuse=1 archfail=NA\n"));
  EXPECT_TRUE(
      router_has_stalled("Info:     iter=9178 wires=50484 overused=1 overuse=1 archfail=NA\n"));
}

}  // namespace
}  // namespace roundfold
