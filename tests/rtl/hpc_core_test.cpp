// The HPC cores: their models against the reference and the datasheet, and their RTL under other
// tools and on the vector files.
#include "algorithms/registry.hpp"
#include "fpga/devices/devices.hpp"
#include "models/cycle/microcode/program.hpp"
#include "support/files.hpp"
#include "tests/helpers/hdl_tools.hpp"
#include "tools/generators/generated_files.hpp"
#include "verif/bench/driver.hpp"
#include "verif/bench/lockstep.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/bench/timing.hpp"
#include "verif/bench/traffic.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/bench/verilated_core.hpp"

namespace roundfold {
namespace {

Bytes bytes_for_bits(std::size_t bits, Random& random) {
  return random_bytes((bits + 7) / 8, random);
}

// A core with its host, which checks each answer against the reference cipher.
class Host {
 public:
  explicit Host(Core& core) : driver_(core) {}

  void send_key(std::size_t bits) {
    key_ = {bytes_for_bits(bits, random_), bits};
    driver_.send_key(key_.bytes, bits);
  }

  // Returns the clocks that it took.
  std::uint64_t expect_right(std::size_t bits, bool decrypt = false) {
    const Message message = block(bits, decrypt);
    Bytes expected = algorithm_named("hpc").reference(key_, message, "1999");
    expected.resize(8 * std::max<std::size_t>(1, (bits + 63) / 64));
    const std::uint64_t start = driver_.cycle();
    EXPECT_EQ(driver_.exchange(message), expected) << bits << " bits, decrypt " << decrypt;
    return driver_.cycle() - start;
  }

  void expect_error(std::size_t bits) {
    EXPECT_THAT([&] { driver_.exchange(block(bits, false)); },
                ThrowsMessage<CheckFailure>(HasSubstr("out_error_o")));
  }

 private:
  Message block(std::size_t bits, bool decrypt) {
    return {.data = bytes_for_bits(bits, random_),
            .tweak = random_bytes(64, random_),
            .decrypt = decrypt,
            .bits = bits};
  }

  Driver driver_;
  Random random_;
  KeyMaterial key_;
};

std::unique_ptr<Core> model_of(const std::string& name) { return parse_design(name).cycle_model(); }

TEST(HpcMicrocode, TheListingsInTheRtlAreUpToDate) {
  for (const auto& [name, text] : hpc::microcode::listings()) {
    EXPECT_TRUE(read_file(data_folder() / "rtl/hpc" / name) == text)
        << "run build/roundfold-microcode rtl/hpc";
  }
}

TEST(HpcModel, EveryLegalDesignMatchesTheReferenceAndTheDatasheet) {
  std::uint64_t designs = 0;
  for (const Design& design : legal_designs("hpc")) {
    SCOPED_TRACE(design.name);
    const auto model = design.cycle_model();
    TrafficCounts counts;
    run_random_traffic(*model, design, 40, ++designs, counts);

    const CoreTiming timing = measure_timing(*model, design);
    const std::size_t wipe_cycles = design.traits().wipe_cycles;
    if (design.setting("block") == "any") {
      EXPECT_EQ(wipe_cycles, 1336 + std::stoul(design.setting("buffer")) / 64);
      EXPECT_EQ(timing.key_setup_cycles, 334006);
      continue;
    }
    const int stages = std::stoi(design.setting("stages"));
    const bool host = design.setting("keys") == "host";
    EXPECT_EQ(timing.cycles_per_block, stages == 1 ? 16 : 8);
    EXPECT_EQ(timing.latency_cycles, stages == 4 ? 33 : 17);
    EXPECT_EQ(timing.chained_cycles_per_block, timing.latency_cycles);
    EXPECT_EQ(timing.key_setup_cycles, host ? 256 : 71465);
    EXPECT_EQ(wipe_cycles, host ? 257 : 320);
  }
  EXPECT_EQ(designs, 64);
}

TEST(HpcModel, TheCompactCoreTakesEveryBlockSizeBothWays) {
  const auto model = model_of("hpc:block=any,buffer=1024,direction=both");
  Host host(*model);
  host.send_key(128);
  for (std::size_t bits = 0; bits <= 1024; ++bits) {
    host.expect_right(bits, false);
    host.expect_right(bits, true);
  }
}

// Each power of two brings another polynomial.
TEST(HpcModel, TheLargestBufferTakesEveryOrderOfVisits) {
  const auto model = model_of("hpc:block=any,buffer=65536,direction=both");
  Host host(*model);
  host.send_key(128);
  for (std::size_t bits = 1024; bits <= 65536; bits *= 2) {
    for (const bool decrypt : {false, true}) {
      host.expect_right(bits / 2 + 1, decrypt);
      host.expect_right(bits, decrypt);
    }
  }
}

TEST(HpcModel, TheCompactCoresTimeIsThatOfTheDatasheetWhateverTheData) {
  const auto model = model_of("hpc:block=any,direction=both");
  Host host(*model);
  const std::map<std::size_t, std::pair<int, int>> documented{
      {1, {1792, 1790}},   {8, {5356, 5594}},   {32, {3374, 3372}},   {64, {1450, 1560}},
      {128, {1332, 1426}}, {512, {2432, 2430}}, {1024, {6284, 6346}}, {4096, {26508, 26762}}};
  for (int key = 0; key < 3; ++key) {
    host.send_key(128);
    host.expect_right(1);
    for (const auto& [bits, clocks] : documented) {
      EXPECT_EQ(host.expect_right(bits, false), clocks.first) << bits;
      EXPECT_EQ(host.expect_right(bits, true), clocks.second) << bits;
    }
  }
}

// The key is the first of the pair that is equivalent under the 1998 schedule.
TEST(HpcModel, TheDatasheetsExampleCrossesThePortsAsShown) {
  const auto model = model_of("hpc");
  Driver driver(*model);
  driver.send_key(parse_hex("dc4367e63843fed82099967c45ced4b5"));
  driver.send({Bytes(16), Bytes(64)});

  std::vector<std::uint64_t> beats;
  for (bool done = false; !done;) {
    const std::uint64_t clock = driver.cycle();
    const Transfers transfers = driver.step();
    done = transfers.result.has_value();
    if (model->outputs().key_ready || transfers.message || done) beats.push_back(clock);
  }
  for (const std::uint64_t first = beats.front(); std::uint64_t & clock : beats) clock -= first;
  EXPECT_THAT(beats, ElementsAre(0, 42, 71449, 71466));
  EXPECT_EQ(model->outputs().out_data, (Beat{0x26675638b08d7ed9, 0xa2b907b660bdbfe3}));
}

TEST(HpcModel, ThePortShowsNoWorkingState) {
  for (const char* name : {"hpc", "hpc:block=512,stages=4", "hpc:block=any"}) {
    const Design design = parse_design(name);
    const auto model = model_of(name);
    Driver driver(*model);
    driver.send_key({1, 2, 3});
    driver.send({Bytes(design.block_bytes(), 7), Bytes(64)});
    for (driver.step(); !model->outputs().out_valid; driver.step()) {
      ASSERT_EQ(model->outputs().out_data, Beat{}) << name;
    }
    EXPECT_NE(model->outputs().out_data, Beat{}) << name;
  }
}

// The RTL, in lockstep with its model.
class HpcLimits : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Cores, HpcLimits, testing::Values("hpc", "hpc:block=any,direction=both"),
                         test_name);

TEST_P(HpcLimits, WhatIsTooLongIsAnErrorAndTheCoreGoesOn) {
  REQUIRE_TOOL(verilator_spec);
  const Design design = parse_design(GetParam());
  const auto model = model_of(GetParam());
  const auto rtl = rtl_of(design);
  Lockstep core(*model, *rtl);
  Host host(core);
  for (const std::size_t key_bits : {8193, 0, 1, 64, 65, 8192}) {
    host.send_key(key_bits);
    if (key_bits > 8192) {
      host.expect_error(128);
    } else {
      host.expect_right(128);
    }
  }
  if (design.setting("block") != "any") return;
  for (const std::size_t too_long : {4097, 100000}) {
    host.expect_error(too_long);
    host.expect_right(4096);
  }
}

class HpcUnderOtherTools : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(LongCores, HpcUnderOtherTools,
                         testing::Values("hpc:direction=both",
                                         "hpc:block=512,stages=4,direction=both",
                                         "hpc:block=any,direction=both"),
                         test_name);

TEST_P(HpcUnderOtherTools, IcarusAgreesWithTheReference) {
  REQUIRE_TOOL("iverilog");
  const Design design = parse_design(GetParam());
  const bool any_size = design.setting("block") == "any";
  const std::size_t bits = any_size ? 600 : 8 * design.block_bytes();
  const Message message{.data = counting_bytes(bits / 8), .tweak = counting_bytes(64)};
  Bytes expected = design.record->reference({counting_bytes(13), 100}, message, "1999");
  std::ranges::reverse(expected);

  const Parameters bench{
      {"BlockBits", bits}, {"Stages", std::stoi(design.setting("stages"))}, {"AnySize", any_size}};
  EXPECT_THAT(run_under_icarus(rtl_with(GetParam(), bench), "rf_hpc_tb"),
              HasSubstr(to_hex(expected) + "\nboth directions passed"));
}

// Area and clock would mean nothing if Yosys read the sources otherwise than the simulators do.
TEST_P(HpcUnderOtherTools, WhatYosysElaboratedTakesRandomTraffic) {
  REQUIRE_TOOL(verilator_spec);
  REQUIRE_TOOL(yosys_spec);
  const Design design = parse_design(GetParam());
  const HdlDesign hdl = read_rtl(design).design();
  const Sandbox sandbox;
  ASSERT_EQ(elaborate_with_yosys(hdl, sandbox).code, 0);
  const HdlSnapshot netlist({{sandbox.path("netlist.v")}, hdl.top, {}});
  const auto core = load_verilated_core(
      simulator_library(verilate(Cache(cache_folder()), netlist, Tracing::off)));
  TrafficCounts counts;
  run_random_traffic(*core, design, 200, 1, counts);
  EXPECT_GT(counts.decryptions, 0);
}

class HpcVectors : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(LongCatalogue, HpcVectors,
                         testing::ValuesIn(algorithm_named("hpc").hardware->catalogue), test_name);

// A table from the host can be of either revision, so those cores run the files of both.
TEST_P(HpcVectors, PassOnTheRtl) {
  REQUIRE_TOOL(verilator_spec);
  REQUIRE_VECTORS();
  const Design design = parse_design(GetParam());
  const bool host = design.setting("keys") == "host";
  Strings files;
  if (design.setting("revision") == "1999") files = {"hpc-1999.rsp"};
  if (host || files.empty()) append(files, {"hpc-1998.rsp", "len-scan-1200"});
  for (const std::string& file : files) {
    const Outcome outcome = run_roundfold({"kat", "hpc", vectors_folder() / "hpc" / file, "--on",
                                           "rtl" + GetParam().substr(3), "--json"});
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_GE(outcome.json()["passed"], design.setting("block") == "any" ? 100 : 1) << file;
  }
}

}  // namespace
}  // namespace roundfold
