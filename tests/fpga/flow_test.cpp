// The FPGA flow with the real tools, on a design small enough to be quick.
#include "fpga/flow/critical_path.hpp"
#include "fpga/flow/routing.hpp"
#include "fpga/flow/standard_cells.hpp"
#include "tests/helpers/helpers.hpp"

namespace roundfold {
namespace {

HdlSnapshot counter(int bits) {
  return HdlSnapshot(
      {{data_folder() / "tests/rtl/benches/counter.sv"}, "counter", {{"Bits", bits}}});
}

HdlSnapshot shape(const std::string& top) {
  return HdlSnapshot({{data_folder() / "tests/rtl/benches/shapes.sv"}, top, {}});
}

template <typename Action>
void expect_unmeasurable(const Action& action, const std::string& cause) {
  EXPECT_THAT(action, testing::ThrowsMessage<Unmeasurable>(HasSubstr(cause)));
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

INSTANTIATE_TEST_SUITE_P(Devices, Flow, testing::ValuesIn(routed_device_names()), test_name);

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

  const Json& path = result.critical_path;
  const double period_ns = path["logic_ns"].get<double>() + path["routing_ns"].get<double>();
  EXPECT_NEAR(period_ns, 1000 / result.fmax_mhz, 0.01);

  const fs::path job = sandbox.path(result.job);
  fs::remove(job / "report.json");
  ASSERT_EQ(run_program({"sh", job / "rerun.sh"}).code, 0);
  EXPECT_EQ(Json::parse(read_file(job / "report.json"))["fmax"].front()["achieved"],
            result.fmax_mhz);
}

class Cells : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { REQUIRE_TOOL(yosys_spec); }

  [[nodiscard]] Netlist netlist_of(const std::string& top) const {
    return synthesize(steps, shape(top), device_named(GetParam())).value();
  }

  Cache cache{cache_folder()};
  TimedSteps steps{cache, std::chrono::minutes(5)};
};

INSTANTIATE_TEST_SUITE_P(Devices, Cells, testing::Values("ice40-up5k", "ecp5-25k", "xc7"),
                         test_name);

TEST_P(Cells, AMultiplierIsCountedAsLogicEvenInAModuleThatIsKept) {
  const Netlist netlist = netlist_of("product");
  // It has 64 partial products.
  EXPECT_GT(netlist.luts, 64);
  EXPECT_EQ(netlist.ffs, 32);
}

TEST_P(Cells, ABlackBoxOrAHardBlockIsNamed) {
  expect_unmeasurable([&] { return netlist_of("with_black_box"); }, "black_box;");
  const std::map<std::string, std::string> blocks{
      {"ice40-up5k", "SB_SPRAM256KA"}, {"ecp5-25k", "MULT18X18D"}, {"xc7", "DSP48E1"}};
  const std::string& block = blocks.at(GetParam());
  EXPECT_THAT([&] { return netlist_of("with_" + lower(block)); },
              testing::ThrowsMessage<JobFailure>(HasSubstr(block)));
}

class Clocks : public Cells {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(yosys_spec);
    REQUIRE_TOOL(*device_named(GetParam()).architecture->nextpnr);
  }

  [[nodiscard]] Route route_of(const std::string& top) const {
    return route(steps, netlist_of(top), device_named(GetParam()), 1);
  }
};

INSTANTIATE_TEST_SUITE_P(Devices, Clocks, testing::Values("ice40-up5k"), test_name);

TEST_P(Clocks, APathToAFallingEdgeHasHalfAPeriod) {
  const Route result = route_of("falling_edge");
  const Json& path = result.critical_path;
  EXPECT_NEAR(path.at("logic_ns").get<double>() + path.at("routing_ns").get<double>(),
              500 / result.fmax_mhz, 0.01);
}

TEST_P(Clocks, ASecondClockGetsNoFigure) {
  expect_unmeasurable([&] { return route_of("divided_clock"); }, "2 clocks");
}

TEST(CriticalPath, IsToldInTheNamesOfTheRtl) {
  EXPECT_EQ(signal_behind("u_core.genblk1.g_legal.u_core.u_mix.sum_SB_LUT4_O_I3_LC"), "u_mix.sum");
  EXPECT_EQ(signal_behind("u_core.state_q_TRELLIS_FF_Q_12_DI_CCU2C_S0$CCU2_COMB0"), "state_q");
  EXPECT_EQ(signal_behind("$nextpnr_ICESTORM_LC_1"), "$nextpnr_ICESTORM_LC_1");
}

TEST(LongXilinx, ACoreIsCountedAndNotRouted) {
  REQUIRE_TOOL(yosys_spec);
  const Outcome outcome =
      run_roundfold({"synth", "threefish-256:width=16", "--device", "xc7", "--json"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const Json row = outcome.json();
  EXPECT_EQ(row["status"], "synthesized");
  EXPECT_EQ(row["lut_inputs"], 6);
  EXPECT_THAT(row["luts"].get<int>(), AllOf(testing::Gt(200), testing::Lt(350)));
  EXPECT_THAT(row["ffs"].get<int>(), AllOf(testing::Gt(150), testing::Lt(300)));
  EXPECT_EQ(row["brams"], 3);
  EXPECT_EQ(row["fmax_mhz"], nullptr);
}

class Liberty : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(yosys_spec);
    REQUIRE_TOOL(sta_spec);
    const fs::path osu018 = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
    if (!fs::exists(osu018)) {
      ASSERT_FALSE(environment_variable("CI")) << "qflow-tech-osu018 is missing";
      GTEST_SKIP() << "qflow-tech-osu018 is missing; scripts/test installs it";
    }
    text = read_file(osu018);
  }

  CellFigures figures_in(const std::string& name, const std::string& library,
                         const HdlSnapshot& hdl) const {
    const Device& device = device_named("liberty:" + sandbox.write(name, library));
    const TimedSteps steps(cache, std::chrono::minutes(5));
    return map_to_cells(steps, hdl, device, units_of(cache, *device.library)).value();
  }

  CellFigures figures_of(const std::string& top) const {
    return figures_in("osu.lib", text, shape(top));
  }

  Sandbox sandbox;
  Cache cache{sandbox.path("cache")};
  std::string text;
};

TEST_F(Liberty, AreaIsInNandGatesAndDelayInNanoseconds) {
  const CellFigures figures = figures_in("osu.lib", text, counter(32));
  EXPECT_EQ(figures.ffs, 64);
  EXPECT_EQ(figures.gate_equivalents, figures.area / 24);
  // A flip-flop is 4 of them here, and a bit of an incrementer with its reset between 3 and 10.
  EXPECT_THAT(figures.gate_equivalents,
              AllOf(testing::Gt(64 * 4 + 32 * 3), testing::Lt(64 * 4 + 32 * 10)));
  EXPECT_THAT(figures.delay_ns, AllOf(testing::Gt(0.7), testing::Lt(4)));

  const std::string faster = replace_all(text, "time_unit : \"1ns\"", "time_unit : \"100ps\"");
  EXPECT_THAT(figures_in("faster.lib", faster, counter(32)).delay_ns, testing::Lt(0.4));
}

TEST_F(Liberty, TheDelayIsThePeriodThatEveryPathNeeds) {
  const double product_ns = figures_of("product").delay_ns;
  EXPECT_THAT(product_ns, AllOf(testing::Gt(2), testing::Lt(5)));
  for (const char* top : {"asynchronous_reset", "between_ports"}) {
    EXPECT_NEAR(figures_of(top).delay_ns, product_ns, 0.25 * product_ns) << top;
  }
  EXPECT_GT(figures_of("into_a_reset").delay_ns, product_ns / 2);
  EXPECT_NEAR(figures_of("falling_edge").delay_ns, 2 * product_ns, 0.25 * product_ns);

  const CellFigures latched = figures_of("latched");
  EXPECT_NEAR(latched.delay_ns, product_ns, 0.25 * product_ns);
  EXPECT_EQ(latched.ffs, 32);
}

TEST_F(Liberty, WhatWouldBeLeftOutOfAFigureIsNamed) {
  expect_unmeasurable([&] { return figures_of("with_black_box"); }, "black_box;");
  expect_unmeasurable([&] { return figures_of("divided_clock"); }, "whose clock is not clk_i");
  expect_unmeasurable([&] { return figures_of("looped"); }, "a combinational loop");
}

TEST_F(Liberty, AnUnusableLibraryIsBadInput) {
  const auto error_with = [&](const std::string& library) {
    const std::string file = sandbox.write("bad.lib", library);
    const Outcome outcome = run_roundfold({"synth", "serpent", "--device", "liberty:" + file});
    EXPECT_EQ(outcome.code, 2) << outcome.err;
    return outcome.err;
  };
  EXPECT_THAT(error_with("module m; endmodule"), HasSubstr("bad.lib: not a Liberty file"));
  EXPECT_THAT(error_with(text.substr(0, 5000)), HasSubstr("bad.lib: Yosys cannot map to it"));
  EXPECT_THAT(error_with(replace_all(text, "area :", "size :")), HasSubstr("has no area"));
}

using LongLiberty = Liberty;

TEST_F(LongLiberty, ARowIsStaleOnceItsLibraryChanges) {
  sandbox.write("my cells.lib", text);
  const std::string plan = sandbox.write("plan.toml", R"(devices = "liberty:my cells.lib"
                                                         [[hardware]]
                                                         algorithm = "serpent"
                                                         width = 8)");
  const Outcome sweep = run_roundfold({"sweep", plan, "--out", sandbox.path("out"), "--json"});
  ASSERT_EQ(sweep.code, 0) << sweep.err;
  const Json row = sweep.json()["rows"][0];
  EXPECT_EQ(row["device"], "liberty:my cells.lib");
  EXPECT_EQ(row["status"], "synthesized");
  EXPECT_GT(row["gate_equivalents"], 4 * row["ffs"].get<int>());
  // An unbuffered enable would take several times as long.
  EXPECT_LT(row["delay_ns"], 5);
  EXPECT_EQ(row["fmax_mhz"], nullptr);
  EXPECT_EQ(row["stale"], false);

  sandbox.write("my cells.lib", text + "/* corrected */");
  EXPECT_EQ(run_roundfold({"report", sandbox.path("out"), "--json"}).json()["rows"][0]["stale"],
            true);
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
