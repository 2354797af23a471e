// The Serpent cores: their models against the reference and the datasheet, and their RTL under
// other tools and on the vector files.
#include <set>

#include "algorithms/registry.hpp"
#include "fpga/devices/devices.hpp"
#include "tests/helpers/hdl_tools.hpp"
#include "verif/bench/driver.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/bench/timing.hpp"
#include "verif/bench/traffic.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

// The formulas of the datasheet.
struct DocumentedTiming {
  double block;
  int latency;
  int chained;
  int key_setup;
  int turn;
  int wipe;
};

DocumentedTiming documented_timing(const Design& design) {
  const int width = std::stoi(design.setting("width"));
  const int stages = std::stoi(design.setting("stages"));
  const bool stored = design.setting("keys") == "stored";
  if (width < 128) {
    const int beats = 128 / width;
    if (!stored) {
      const int block = 33 * beats + 353;
      return {1.0 * block, 41 * beats + 189, block, 2 * beats + 1, 0, 0};
    }
    const int block = 41 * beats + 33;
    const std::map<int, int> key_setup{{8, 3705}, {16, 2105}, {32, 1337}};
    return {1.0 * block, block - 4, block, key_setup.at(width), 0, 33 * beats + 34};
  }
  if (design.setting("unroll") == "all") {
    return {1, 33, 33, stored ? 399 : design.setting("direction") == "both" ? 34 : 2, 0, 0};
  }
  const int batch = 32 * stages / std::stoi(design.setting("unroll")) + 1;
  return {1.0 * batch / stages, batch,          batch, stored ? 401 : 4,
          stored ? 3 : batch,   stored ? 34 : 0};
}

// Clocks from offering a block to an idle core until its result has left.
std::uint64_t time_block(Driver& driver, const Message& message) {
  for (int i = 0; i < 200; ++i) driver.step();
  const std::uint64_t start = driver.cycle();
  driver.exchange(message);
  return driver.cycle() - start;
}

TEST(SerpentModel, EveryLegalDesignMatchesTheReferenceAndTheDatasheet) {
  std::uint64_t designs = 0;
  for (const Design& design : legal_designs("serpent")) {
    SCOPED_TRACE(design.name);
    const auto model = design.cycle_model();
    TrafficCounts counts;
    run_random_traffic(*model, design, 500, ++designs, counts);

    const CoreTiming timing = measure_timing(*model, design);
    const DocumentedTiming documented = documented_timing(design);
    EXPECT_EQ(timing.cycles_per_block, documented.block);
    EXPECT_EQ(timing.latency_cycles, documented.latency);
    EXPECT_EQ(timing.chained_cycles_per_block, documented.chained);
    EXPECT_EQ(timing.key_setup_cycles, documented.key_setup);
    EXPECT_EQ(design.traits().wipe_cycles, documented.wipe);
  }
  EXPECT_EQ(designs, 56);
}

TEST(SerpentModel, AChangeOfDirectionTakesTheDocumentedTime) {
  for (const Design& design : legal_designs("serpent")) {
    if (design.setting("direction") != "both") continue;
    const auto model = design.cycle_model();
    Driver driver(*model);
    driver.send_key(Bytes(16));
    driver.exchange({Bytes(16)});
    for (const bool decrypt : {true, false}) {
      const Message message{.data = Bytes(16), .decrypt = decrypt};
      const std::uint64_t turning = time_block(driver, message);
      EXPECT_EQ(turning - time_block(driver, message), documented_timing(design).turn)
          << design.name;
    }
  }
}

TEST(SerpentModel, OnlyALiveFoldedCoreDecryptsMoreSlowly) {
  for (const Design& design : legal_designs("serpent")) {
    if (design.setting("direction") != "both") continue;
    const auto model = design.cycle_model();
    Driver driver(*model);
    driver.send_key(Bytes(16));
    const auto time_second_block = [&](bool decrypt) {
      const Message message{.data = Bytes(16), .decrypt = decrypt};
      driver.exchange(message);
      return time_block(driver, message);
    };
    const int beats = 128 / std::stoi(design.setting("width"));
    const bool winds_first = beats > 1 && design.setting("keys") == "live";
    const std::uint64_t encrypting = time_second_block(false);
    EXPECT_EQ(time_second_block(true) - encrypting, winds_first ? 161 - 4 * beats : 0)
        << design.name;
  }
}

TEST(SerpentModel, TakesNoKeyUntilItsRamIsErased) {
  for (const Design& design : legal_designs("serpent")) {
    const auto model = design.cycle_model();
    Driver driver(*model);
    int clocks = 0;
    for (driver.step(); !model->outputs().key_ready; driver.step()) ++clocks;
    EXPECT_EQ(clocks, documented_timing(design).wipe) << design.name;
  }
}

TEST(SerpentModel, EveryKeyLengthIsRightAndTakesTheSameTime) {
  Random random;
  for (const Design& design : legal_designs("serpent")) {
    const auto model = design.cycle_model();
    Driver driver(*model);
    std::set<std::uint64_t> times;
    for (std::size_t length = 1; length <= 32; ++length) {
      const Bytes key = random_bytes(length, random);
      const Message message = design.random_message(random);
      for (int i = 0; i < 600; ++i) driver.step();
      const std::uint64_t start = driver.cycle();
      driver.send_key(key);
      ASSERT_EQ(driver.exchange(message), design.record->reference({key}, message, "1"))
          << design.name << ", " << length;
      times.insert(driver.cycle() - start);
    }
    EXPECT_EQ(times.size(), 1) << design.name;
  }
}

TEST(SerpentModel, ThePortShowsNoWorkingState) {
  for (const Design& design : legal_designs("serpent")) {
    const auto model = design.cycle_model();
    Driver driver(*model);
    driver.send_key({1, 2, 3});
    driver.send({Bytes(16, 7)});
    for (driver.step(); !model->outputs().out_valid; driver.step()) {
      ASSERT_EQ(model->outputs().out_data, Beat{}) << design.name;
    }
    EXPECT_NE(model->outputs().out_data, Beat{}) << design.name;
  }
}

TEST(SerpentModel, TheLivePipelineChangesKeyWithoutDraining) {
  const Design design = parse_design("serpent:unroll=all");
  const auto model = design.cycle_model();
  Driver driver(*model);
  const std::uint64_t start = driver.cycle();
  for (std::uint8_t i = 0; i < 20; ++i) {
    driver.send_key({i});
    driver.send({Bytes(16)});
    while (driver.message_pending()) driver.step();
  }
  EXPECT_EQ(driver.cycle() - start, 20 * 3);
}

TEST(SerpentCore, AFoldedCoreRefusesAKeyOfMoreThan32Bytes) {
  REQUIRE_TOOL(verilator_spec);
  Random random;
  const Bytes key = random_bytes(32, random);
  const Message message{Bytes(16)};
  for (const char* name : {"serpent:width=8", "serpent:width=8,keys=stored"}) {
    const auto rtl = rtl_of(parse_design(name));
    Driver driver(*rtl);
    driver.send_key(random_bytes(50, random));
    EXPECT_THAT([&] { driver.exchange(message); },
                ThrowsMessage<std::exception>(HasSubstr("out_error_o")));
    driver.send_key(key);
    EXPECT_EQ(driver.exchange(message), algorithm_named("serpent").reference({key}, message, "1"));
  }
}

class SerpentUnderIcarus : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Small, SerpentUnderIcarus,
                         testing::Values("serpent:width=8", "serpent:unroll=2,stages=2"),
                         test_name);
INSTANTIATE_TEST_SUITE_P(LongLarge, SerpentUnderIcarus,
                         testing::Values("serpent:width=32,keys=stored", "serpent:unroll=8",
                                         "serpent:unroll=4,keys=stored",
                                         "serpent:unroll=8,stages=8,keys=stored"),
                         test_name);

// Area and clock would mean nothing if Yosys read the sources otherwise than the simulators do.
TEST_P(SerpentUnderIcarus, RunsAKnownAnswerBeforeAndAfterYosys) {
  REQUIRE_TOOL("iverilog");
  REQUIRE_TOOL(yosys_spec);
  const HdlDesign hdl = read_rtl(parse_design(GetParam() + ",direction=both")).design();
  HdlDesign bench = hdl;
  std::erase_if(bench.parameters, [](const auto& pair) { return pair.first == "BothDirections"; });
  EXPECT_THAT(run_under_icarus(bench, "rf_serpent_tb"), HasSubstr("both directions passed"));

  const Sandbox sandbox;
  ASSERT_EQ(elaborate_with_yosys(hdl, sandbox).code, 0);
  bench.files = {sandbox.path("netlist.v")};
  EXPECT_THAT(run_under_icarus(bench, "rf_serpent_tb"), HasSubstr("both directions passed"));
}

class SerpentVectors : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(LongCatalogue, SerpentVectors,
                         testing::ValuesIn(algorithm_named("serpent").hardware->catalogue),
                         test_name);

TEST_P(SerpentVectors, PassOnTheRtl) {
  REQUIRE_TOOL(verilator_spec);
  REQUIRE_VECTORS();
  const std::string engine = "rtl" + GetParam().substr(std::string("serpent").size());
  for (const auto& [file, records] :
       {std::pair{"serpent_keylen.rsp", 128}, {"aes-submission/ecb_vk.txt", 576}}) {
    const Outcome outcome = run_roundfold({"kat", "serpent", vectors_folder() / "serpent" / file,
                                           "--on", engine, "--strict", "--json"});
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(outcome.json()["passed"], records);
  }
}

}  // namespace
}  // namespace roundfold
