// The RTL: in lockstep with its model, under other tools, and with faults planted in it.
#include <algorithm>

#include "algorithms/registry.hpp"
#include "fpga/devices/devices.hpp"
#include "tests/helpers/hdl_tools.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

HdlDesign threefish_with(const Parameters& parameters) {
  return rtl_with("threefish-256", parameters);
}

class Rtl : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { REQUIRE_TOOL(verilator_spec); }

  Cache cache{cache_folder()};
  Design design = parse_design(GetParam());
  HdlSnapshot hdl = read_rtl(design);
};

INSTANTIATE_TEST_SUITE_P(Catalogue, Rtl, testing::ValuesIn(catalogue(false)), test_name);
INSTANTIATE_TEST_SUITE_P(LongCatalogue, Rtl, testing::ValuesIn(catalogue(true)), test_name);

// Registers fall unevenly in these, and each takes another branch of their placement.
INSTANTIATE_TEST_SUITE_P(LongUneven, Rtl,
                         testing::Values("threefish-256:unroll=2,stages=2,direction=both",
                                         "threefish-256:unroll=4,stages=3,direction=both",
                                         "threefish-256:unroll=8,direction=both",
                                         "threefish-256:unroll=8,stages=2,direction=both",
                                         "threefish-256:unroll=8,stages=9,direction=both",
                                         "threefish-1024:stages=2,direction=both",
                                         "threefish-256:unroll=all,stages=7",
                                         "threefish-256:unroll=all,stages=77,direction=both",
                                         "skein-256:stages=2,mac=yes",
                                         "skein-256:unroll=2,stages=3,digest=8",
                                         "skein-256:unroll=4,stages=3,digest=40",
                                         "skein-512:unroll=8,stages=9,digest=160,mac=yes"),
                         test_name);

void expect_hard_traffic(const TrafficCounts& counts, const CoreTraits& traits) {
  EXPECT_GT(counts.input_gaps, 0);
  EXPECT_GT(counts.output_stalls, 0);
  EXPECT_GT(counts.back_to_back_blocks, 0);
  EXPECT_GT(counts.resets_in_flight, 0);
  EXPECT_GT(counts.wipes_in_flight, 0);
  EXPECT_EQ(counts.key_changes_in_flight > 0, traits.keyed);
  EXPECT_EQ(counts.decryptions > 0, traits.decrypts);
}

TEST_P(Rtl, LintsAndMatchesItsModel) {
  EXPECT_EQ(lint(hdl.design()).err, "");

  const SimulationResult result = simulate(cache, design, hdl, {});
  ASSERT_TRUE(result.ok()) << result.failure;
  EXPECT_EQ(result.counts.cases, default_cases);
  expect_hard_traffic(result.counts, design.traits());
  for (const VisitedState& state : result.states) {
    EXPECT_THAT(names_of(state.missing), testing::IsEmpty()) << state.name;
  }
}

void expect_known_answer_under_icarus(const HdlDesign& hdl) {
  EXPECT_THAT(run_under_icarus(hdl, "rf_threefish_tb"), HasSubstr("both directions passed"));
}

TEST(Icarus, RunsAKnownAnswerInBothDirections) {
  REQUIRE_TOOL("iverilog");
  for (const auto& [unroll, stages] : {std::pair{1, 1}, {4, 5}, {8, 3}, {0, 72}}) {
    SCOPED_TRACE(unroll);
    expect_known_answer_under_icarus(threefish_with({{"Unroll", unroll}, {"Stages", stages}}));
  }
}

// Area and clock would mean nothing if Yosys read the sources otherwise than the simulators do.
TEST(Icarus, RunsAKnownAnswerOnWhatYosysElaborated) {
  REQUIRE_TOOL("iverilog");
  REQUIRE_TOOL(yosys_spec);
  for (const auto& [unroll, stages] : {std::pair{1, 2}, {8, 10}}) {
    SCOPED_TRACE(unroll);
    const Sandbox sandbox;
    const HdlDesign hdl =
        threefish_with({{"Unroll", unroll}, {"Stages", stages}, {"BothDirections", 1}});
    ASSERT_EQ(elaborate_with_yosys(hdl, sandbox).code, 0);
    expect_known_answer_under_icarus({{sandbox.path("netlist.v")}, "", {}});
  }
}

class PlantedFault : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_TOOL(verilator_spec); }

  void plant(const std::string& part, const std::string& from, const std::string& to) {
    rtl_folder = sandbox.faulty_rtl("threefish/rf_threefish" + part + ".sv", from, to);
  }

  void plant_wrong_rotation() { plant("_pkg", "{8'd46, 8'd12}", "{8'd46, 8'd13}"); }

  Json failure_of(const std::string& design) {
    const Outcome outcome = run_roundfold({"sim", design, "--rtl-dir", rtl_folder, "--json"});
    EXPECT_EQ(outcome.code, 1) << outcome.err;
    EXPECT_EQ(outcome.json()["ok"], false);
    return outcome.json()["failure"];
  }

  // In a fresh copy of the RTL, `sim` must fail with a message that has `report`.
  static void expect_caught(const std::string& design, const std::string& file,
                            const std::string& from, const std::string& to,
                            const std::string& report) {
    const Sandbox fresh;
    const Outcome outcome =
        run_roundfold({"sim", design, "--rtl-dir", fresh.faulty_rtl(file, from, to)});
    EXPECT_EQ(outcome.code, 1) << from;
    EXPECT_THAT(outcome.err, HasSubstr(report));
  }

  Sandbox sandbox;
  std::string rtl_folder;
};

TEST_F(PlantedFault, AWrongRotationIsCaughtInItsRound) {
  plant_wrong_rotation();
  for (const std::string parameters : {"unroll=1", "unroll=4", "unroll=4,stages=5", "unroll=8"}) {
    const Json failure = failure_of("threefish-256:" + parameters);
    EXPECT_EQ(failure["context"], "round 5") << parameters;
    // The second MIX's rotated word, after the permutation.
    EXPECT_THAT(failure["signal"].get<std::string>(), HasSubstr("step_result word 1"));
  }
}

TEST_F(PlantedFault, AResultOneClockLateIsCaught) {
  plant("_core", ".result_valid_o(out_valid_o)", ".result_valid_o(on_time)");
  plant("_core", "  logic keyed_q;",
        "  logic keyed_q, on_time;\n"
        "  always_ff @(posedge clk_i) out_valid_o <= !clear_i && on_time;");
  const Json failure = failure_of("threefish-256:unroll=4");
  EXPECT_EQ(failure["signal"], "out_valid_o");
  EXPECT_EQ(failure["expected"], "1");
  EXPECT_EQ(failure["actual"], "0");
}

TEST_F(PlantedFault, AnIgnoredStallIsCaught) {
  plant("_datapath", "else if (advance_i) begin", "else begin");
  EXPECT_EQ(failure_of("threefish-256:unroll=4,stages=5")["expected_from"], "model");
}

TEST_F(PlantedFault, AWipeThatIsIgnoredIsCaught) {
  plant("", "!rst_ni || wipe_i", "!rst_ni");
  EXPECT_EQ(failure_of("threefish-256:unroll=4")["expected_from"], "model");
}

TEST_F(PlantedFault, AKeyThatSurvivesAWipeIsCaughtThoughNoPortShowsIt) {
  plant("_loop", "if (clear_i) key_q <= '0;\n    else if", "if");
  EXPECT_THAT(failure_of("threefish-256:unroll=4")["signal"].get<std::string>(),
              HasSubstr("key_q"));
}

TEST_F(PlantedFault, AKeyTakenWhileBlocksAreInFlightIsCaught) {
  plant("_core", "!clear_i && idle;", "!clear_i;");
  EXPECT_EQ(failure_of("threefish-256:unroll=4")["signal"], "key_ready_o");
}

TEST_F(PlantedFault, AFailedAssertionIsNamedByItsFileAndLine) {
  plant("_core", "key_valid_i && key_ready_o;", "key_valid_i;");
  const std::string text = read_file(rtl_folder + "/threefish/rf_threefish_core.sv");
  const auto line = 1 + std::ranges::count(text.substr(0, text.find("key_waits_for_blocks")), '\n');
  const Json failure = failure_of("threefish-256:unroll=4");
  EXPECT_EQ(failure["expected_from"], "assertion");
  EXPECT_EQ(failure["signal"], "rf_threefish_core.sv:" + std::to_string(line));
}

TEST_F(PlantedFault, TheFailureSaysWhereAndItsCommandReplaysItWithAWave) {
  REQUIRE_TOOL("fst2vcd");
  plant_wrong_rotation();
  const Outcome first =
      run_roundfold({"sim", "threefish-256:unroll=4", "--seed", "77", "--rtl-dir", rtl_folder});
  ASSERT_THAT(first.err, testing::ContainsRegex(
                             "threefish-256:unroll=4 seed=77: first difference at cycle [0-9]+, "
                             "round 5\n  [^ ]+ word 1: model [0-9a-f]{16}, rtl [0-9a-f]{16}\n"));

  const std::string marker = "replay: ";
  const std::string command(trim(first.err.substr(first.err.find(marker) + marker.size())));
  const std::string wave = sandbox.path("the wave.fst");
  const Outcome again = run_program({"sh", "-c", command + " --wave " + shell_quote(wave)});
  EXPECT_EQ(again.code, 1);
  EXPECT_EQ(again.err, first.err);
  EXPECT_THAT(run_program({"fst2vcd", wave}).out,
              AllOf(HasSubstr("state_q"), HasSubstr("#10000\n")));
}

TEST_F(PlantedFault, KnownAnswersFailOnItToo) {
  plant_wrong_rotation();
  const Outcome outcome =
      run_roundfold({"kat", "threefish-256", "--on", "rtl", "--rtl-dir", rtl_folder, "--json"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.json()["failed"], 2);
}

TEST_F(PlantedFault, ASyntaxErrorIsReportedWithItsLine) {
  plant("_window", "assign extended =", "assign extended");
  const Outcome outcome = run_roundfold({"sim", "threefish-256", "--rtl-dir", rtl_folder});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("rf_threefish_window.sv:[0-9]+"));
}

TEST_F(PlantedFault, InSkeinIsCaughtWhereItLies) {
  const std::string design = "skein-256:unroll=4,stages=2,mac=yes";
  expect_caught(design, "skein/rf_skein_core.sv", "8'hff << beat_bytes", "8'hfe << beat_bytes",
                "block_q");
  expect_caught(design, "skein/rf_skein_core.sv", "&& !message_open ", "", "_ready_o");
  expect_caught(design, "skein/rf_skein_key.sv", "clear_i || forget_i", "forget_i", "g_mac");
}

TEST_F(PlantedFault, InAFoldedCoreIsCaughtWhereItLies) {
  expect_caught("threefish-256:width=16", "threefish/rf_threefish_pkg.sv", "{8'd46, 8'd12}",
                "{8'd46, 8'd13}", "round 5\n");
  // A wipe that leaves the key's first word in one RAM, where no port shows it.
  expect_caught("threefish-256:width=8", "threefish/rf_threefish_folded_datapath.sv",
                "combining_q && writes_odd_q;",
                "combining_q && writes_odd_q && !(erases_q && odd_target_q == '0);",
                "writing_odd_q");
  expect_caught("threefish-256:width=16,mixes=all", "threefish/rf_threefish_folded_state.sv",
                "sum[Width] && !first_slice", "sum[Width] && !(first_slice && mixes_i)", "carry_q");
  expect_caught("skein-256:width=16", "skein/rf_skein_folded_core.sv", "offered_bytes >> lane",
                "offered_bytes", "immediate_q");
}

TEST_F(PlantedFault, InSerpentIsCaughtWhereItLies) {
  expect_caught("serpent:unroll=8", "serpent/rf_serpent_datapath.sv", "| 3'(Round);",
                "| 3'(Round == 5 ? 4 : Round);", "g_step[6].step_result");
  expect_caught("serpent:keys=stored", "serpent/rf_serpent_stored_keys.sv",
                "(address_q == LastSubkey) wiping_q", "(address_q == LastSubkey - 1) wiping_q",
                "wiping_q");
  expect_caught("serpent:width=32,keys=stored", "serpent/rf_serpent_folded_keys.sv",
                "{1'b1, Width'(0)}", "{1'b1, read_q}", "u_keys.read_q");
  expect_caught("serpent:width=16", "serpent/rf_serpent_pad.sv", "{7'b0, first_beyond[i]}",
                "{first_beyond[i], 7'b0}", "u_keys");
}

TEST_F(PlantedFault, InHpcIsCaughtWhereItLies) {
  expect_caught("hpc:keys=host", "hpc/rf_hpc_medium.sv", "(x << 22)) ^ (y >> 4)",
                "(x << 22)) ^ (y >> 5)", "g_segment[3].step_result");
  expect_caught("hpc:keys=host", "hpc/rf_hpc_core.sv", "(!whole ||", "(1'b0 ||", "refused_q");
  expect_caught("hpc:keys=host", "hpc/rf_hpc_table.sv", "wiping_q ? '0 : word_i", "word_i",
                "u_table");
  expect_caught("hpc:block=any", "hpc/rf_hpc_engine.sv", "|| distance == '0", "", "keep_right_q");
}

}  // namespace
}  // namespace roundfold
