// The wide Skein core: its model against the reference and the datasheet, and its RTL elsewhere.
#include "algorithms/registry.hpp"
#include "fpga/devices/devices.hpp"
#include "tests/helpers/hdl_tools.hpp"
#include "verif/bench/driver.hpp"
#include "verif/bench/timing.hpp"
#include "verif/bench/traffic.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

// The formulas of the datasheet.
void expect_documented_timing(const Design& design, const CoreTiming& timing) {
  const int rounds = design.algorithm == "skein-1024" ? 80 : 72;
  const int stages = std::stoi(design.setting("stages"));
  const int laps = rounds / std::stoi(design.setting("unroll")) + 1;
  EXPECT_EQ(timing.cycles_per_block, laps);
  EXPECT_EQ(timing.chained_cycles_per_block, stages * laps);
  EXPECT_EQ(timing.latency_cycles, 2 * stages * laps + 1);
  if (design.setting("mac") == "no") {
    EXPECT_EQ(timing.key_setup_cycles, 0);
  } else {
    EXPECT_GT(timing.key_setup_cycles, 2 * stages * laps);
    EXPECT_LE(timing.key_setup_cycles, 2 * stages * laps + stages);
  }
}

class SkeinModel : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Sizes, SkeinModel, testing::ValuesIn(sizes_of("skein")), test_name);

TEST_P(SkeinModel, EveryShapeMatchesTheReferenceAndTheDatasheet) {
  const Hardware& cores = algorithm_named(GetParam()).required_hardware();
  const Strings digests = cores.parameter("digest", make_design(GetParam(), {})).legal;
  Random random;
  std::uint64_t designs = 0;
  for (const std::string unroll : {"1", "2", "4", "8"}) {
    for (const auto& stages :
         cores.parameter("stages", make_design(GetParam(), {{"unroll", unroll}})).legal) {
      for (const std::string mac : {"no", "yes"}) {
        const Design design =
            make_design(GetParam(), {{"unroll", unroll},
                                     {"stages", stages},
                                     {"digest", digests[random() % digests.size()]},
                                     {"mac", mac}});
        SCOPED_TRACE(design.name);
        const auto model = design.cycle_model();
        TrafficCounts counts;
        run_random_traffic(*model, design, 300, ++designs, counts);
        expect_documented_timing(design, measure_timing(*model, design));
      }
    }
  }
  EXPECT_EQ(designs, 40);
}

TEST_P(SkeinModel, TakesEveryLengthOfKeyAndMessageUpToThreeBlocks) {
  const Design design = make_design(GetParam(), {{"unroll", "8"}, {"mac", "yes"}});
  const auto model = design.cycle_model();
  const std::size_t most = 3 * design.block_bytes();
  Driver driver(*model);
  Random random;
  for (std::size_t length = 0; length <= most; ++length) {
    const Bytes key = random_bytes(most - length, random);
    const Message message{random_bytes(length, random)};
    driver.send_key(key);
    ASSERT_EQ(driver.exchange(message), design.record->reference({key}, message, "1.3")) << length;
  }
}

TEST(SkeinCore, AKeyedCoreShowsNothingButItsDigests) {
  const Design design = parse_design("skein-256:unroll=4,mac=yes");
  const auto model = design.cycle_model();
  Driver driver(*model);
  driver.send_key({1, 2, 3});
  driver.send({Bytes(100, 7)});
  while (!driver.step().result) ASSERT_EQ(model->outputs().out_data, Beat{});
  EXPECT_NE(model->outputs().out_data, Beat{});
}

TEST(SkeinCore, RunsKnownAnswersUnderIcarusBeforeAndAfterYosys) {
  REQUIRE_TOOL("iverilog");
  REQUIRE_TOOL(yosys_spec);
  for (const Parameters& parameters : {Parameters{{"Unroll", 1}, {"Stages", 1}, {"Mac", 0}},
                                       Parameters{{"Unroll", 8}, {"Stages", 9}, {"Mac", 1}}}) {
    const HdlDesign hdl = rtl_with("skein-256", parameters);
    EXPECT_THAT(run_under_icarus(hdl, "rf_skein_tb"), HasSubstr("both digests passed"));

    const Sandbox sandbox;
    ASSERT_EQ(elaborate_with_yosys(hdl, sandbox).code, 0);
    EXPECT_THAT(run_under_icarus({{sandbox.path("netlist.v")}, "", parameters}, "rf_skein_tb"),
                HasSubstr("both digests passed"));
  }
}

class SkeinVectors : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(LongCatalogue, SkeinVectors,
                         testing::ValuesIn(algorithm_named("skein-256").hardware->catalogue),
                         test_name);

TEST_P(SkeinVectors, PassOnTheRtl) {
  REQUIRE_TOOL(verilator_spec);
  REQUIRE_VECTORS();
  const std::string algorithm = parse_design(GetParam()).algorithm;
  const Outcome outcome =
      run_roundfold({"kat", algorithm, vectors_folder() / "skein/skein_golden_kat.txt", "--on",
                     "rtl" + GetParam().substr(algorithm.size()), "--json"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_GT(outcome.json()["passed"], 0);
}

}  // namespace
}  // namespace roundfold
