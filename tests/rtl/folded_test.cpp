// The folded cores: their models against the reference and the datasheet, and their RTL elsewhere.
#include <algorithm>
#include <cstring>
#include <set>

#include "algorithms/registry.hpp"
#include "fpga/devices/devices.hpp"
#include "models/cycle/folded_operation.hpp"
#include "models/reference/skein.hpp"
#include "tests/helpers/hdl_tools.hpp"
#include "verif/bench/driver.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

// The formulas of docs/cores/folded.md, under its letters.
struct Datasheet {
  explicit Datasheet(const Design& design)
      : bits(8 * design.record->block_bytes),
        width(std::stoul(design.setting("width"))),
        all_mixes(design.setting("mixes") == "all") {
    if (!all_mixes) return;
    k = n * s + 2;
    c = (5 * r / 4 + 1) * s + 2;
    lead = 1;
    wipe = design.is_hash() ? 2 * n * s + 3 : 4;
    threefish_key = k + 3;
    threefish_block = k + 2 * s + 2 + c + e(bits);
    b = 2 * k + 2 * s + 5 + c;
  }

  std::size_t bits;
  std::size_t width;
  bool all_mixes;
  std::size_t n = bits / 64;
  std::size_t r = bits == 1024 ? 80 : 72;
  std::size_t s = 64 / width;

  // With mixes=1.
  std::size_t f = s + 1;
  std::size_t p = s + 4;
  std::size_t k = n * p;
  std::size_t c = n * f * (3 * r / 4 + 1);
  std::size_t lead = 3;
  std::size_t wipe = (r + 1) * f + 3;
  std::size_t threefish_key = k + p + (n - 1) * f;
  std::size_t threefish_block = k + 2 * p + f + c + e(bits);
  std::size_t decryption_extra = n * f * r / 2;
  std::size_t b = k + 3 * p + 2 * n * f + c;

  [[nodiscard]] std::size_t e(std::size_t result_bits) const {
    const std::size_t words = (result_bits + 63) / 64;
    return 3 * ((result_bits + width - 1) / width) + (all_mixes ? 0 : 2 * words);
  }

  [[nodiscard]] std::size_t blocks(std::size_t bytes) const {
    return (8 * bytes + bits - 1) / bits;
  }

  [[nodiscard]] std::size_t skein_message(std::size_t bytes, std::size_t digest_bits) const {
    return (std::max<std::size_t>(blocks(bytes), 1) + 1) * b + e(digest_bits) - lead;
  }

  [[nodiscard]] std::size_t skein_key(std::size_t bytes) const {
    return (blocks(bytes) + 1) * b + (bytes == 0 ? 2 : 1) * k;
  }
};

// Runs a core from reset, checks each result, and counts clocks from when the core is ready.
class Host {
 public:
  Host(Core& core, const Design& design) : core_(core), design_(design), driver_(core) {}

  // Returns the clocks that passed before it was.
  std::uint64_t wait_until_ready() {
    const std::uint64_t start = driver_.cycle();
    do {
      driver_.step();
    } while (!core_.outputs().key_ready && !core_.outputs().in_ready);
    return driver_.cycle() - 1 - start;
  }

  // From its first beat until the core is ready again.
  std::uint64_t time_key(const Bytes& key) {
    wait_until_ready();
    const std::uint64_t start = driver_.cycle();
    key_ = key;
    driver_.send_key(key);
    while (driver_.key_pending()) driver_.step();
    wait_until_ready();
    return driver_.cycle() - 1 - start;
  }

  // From its first beat to the last of its result.
  std::uint64_t time_message(const Message& message) {
    wait_until_ready();
    const std::uint64_t start = driver_.cycle();
    EXPECT_EQ(driver_.exchange(message), design_.record->reference({key_}, message, "1.3"));
    return driver_.cycle() - 1 - start;
  }

 private:
  Core& core_;
  const Design& design_;
  Driver driver_;
  Bytes key_;
};

Strings folded_designs(const std::string& family) {
  Strings names;
  for (const auto& algorithm : sizes_of(family)) {
    const Parameter width =
        algorithm_named(algorithm).hardware->parameter("width", make_design(algorithm, {}));
    for (const auto& bits : width.legal) {
      if (bits == width.default_value) continue;
      for (const char* mixes : {"1", "all"}) {
        names.push_back(make_design(algorithm, {{"width", bits}, {"mixes", mixes}}).name);
      }
    }
  }
  return names;
}

Strings directions_of(const std::string& name) {
  const Design design = parse_design(name);
  return design.record->hardware->parameter("direction", design).legal;
}

void run_traffic(Core& model, const Design& design) {
  TrafficCounts counts;
  run_random_traffic(model, design, 100, 1, counts);
}

class FoldedThreefish : public testing::TestWithParam<std::string> {};
class FoldedSkein : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Shapes, FoldedThreefish, testing::ValuesIn(folded_designs("threefish")),
                         test_name);
INSTANTIATE_TEST_SUITE_P(Shapes, FoldedSkein, testing::ValuesIn(folded_designs("skein")),
                         test_name);

TEST_P(FoldedThreefish, MatchesTheReferenceAndTheDatasheet) {
  for (const std::string& direction : directions_of(GetParam())) {
    const Design design = parse_design(GetParam() + ",direction=" + direction);
    const Datasheet sheet(design);
    const auto model = design.cycle_model();
    run_traffic(*model, design);

    const CoreTiming timing = measure_timing(*model, design);
    EXPECT_EQ(timing.cycles_per_block, sheet.threefish_block);
    EXPECT_EQ(timing.chained_cycles_per_block, sheet.threefish_block);
    EXPECT_EQ(timing.latency_cycles, sheet.threefish_block - sheet.lead);
    EXPECT_EQ(timing.key_setup_cycles, sheet.threefish_key);
    EXPECT_EQ(design.traits().wipe_cycles, sheet.wipe);
    EXPECT_EQ(Host(*model, design).wait_until_ready(), sheet.wipe);
  }
}

TEST_P(FoldedThreefish, TakesTheSameClocksWhateverTheKeyAndBlock) {
  const Design design = parse_design(GetParam() + ",direction=" + directions_of(GetParam()).back());
  const Datasheet sheet(design);
  const auto model = design.cycle_model();
  Host host(*model, design);
  Random random;
  for (int i = 0; i < 8; ++i) {
    EXPECT_EQ(host.time_key(design.random_key(random)), sheet.threefish_key);
    Message message = design.random_message(random);
    EXPECT_EQ(host.time_message(message), sheet.threefish_block - sheet.lead);
    if (!design.traits().decrypts) continue;
    message.decrypt = true;
    EXPECT_EQ(host.time_message(message),
              sheet.threefish_block - sheet.lead + sheet.decryption_extra);
  }
}

TEST_P(FoldedSkein, MatchesTheReferenceAndTheDatasheet) {
  for (const bool mac : {false, true}) {
    const Design design = parse_design(GetParam() + (mac ? ",mac=yes" : ""));
    const Datasheet sheet(design);
    const auto model = design.cycle_model();
    run_traffic(*model, design);

    const CoreTiming timing = measure_timing(*model, design);
    EXPECT_EQ(timing.cycles_per_block, sheet.b);
    EXPECT_EQ(timing.latency_cycles, sheet.skein_message(1, sheet.bits));
    EXPECT_EQ(timing.key_setup_cycles, mac ? sheet.skein_key(1) : 0);
    const std::size_t wipe = sheet.wipe + (mac ? 0 : sheet.b);
    EXPECT_EQ(design.traits().wipe_cycles, wipe);
    EXPECT_EQ(Host(*model, design).wait_until_ready(), wipe);
  }
}

TEST_P(FoldedSkein, GivesADigestOfEveryLengthAndNothingBeyondIt) {
  const Datasheet sheet(parse_design(GetParam()));
  Random random;
  for (std::size_t bits = 8; bits <= sheet.bits; bits += 8) {
    const Design design = parse_design(GetParam() + ",digest=" + std::to_string(bits));
    SCOPED_TRACE(design.name);
    const auto model = design.cycle_model();
    Host host(*model, design);
    EXPECT_EQ(host.time_message({.data = random_bytes(5, random), .digest_bits = bits}),
              sheet.skein_message(5, bits));
    EXPECT_EQ(model->outputs().out_data[0] >> ((bits - 1) % sheet.width + 1), 0);
  }
}

TEST_P(FoldedSkein, TakesKeysAndMessagesThatEndNearAnyBoundary) {
  const Design design = parse_design(GetParam() + ",mac=yes");
  const Datasheet sheet(design);
  const std::size_t block = sheet.bits / 8;
  std::set<std::size_t> lengths{0};
  for (const std::size_t boundary : {std::size_t{2}, std::size_t{8}, block, 2 * block}) {
    for (std::size_t length = boundary - 1; length <= boundary + 3; ++length) {
      lengths.insert(length);
    }
  }
  lengths.insert({block - 3, block - 2});

  const auto model = design.cycle_model();
  Host host(*model, design);
  Random random;
  for (const std::size_t length : lengths) {
    SCOPED_TRACE(length);
    EXPECT_EQ(host.time_key(random_bytes(length, random)), sheet.skein_key(length));
    // The second message shows that the key holds.
    for (const std::size_t bytes : {length, std::size_t{1}}) {
      EXPECT_EQ(host.time_message({random_bytes(bytes, random)}),
                sheet.skein_message(bytes, sheet.bits));
    }
  }
}

TEST(FoldedCores, ShowNothingButResultsOnTheirOutput) {
  for (const std::string name :
       {"threefish-256:width=8", "skein-256:width=16,mac=yes", "threefish-256:width=16,mixes=all",
        "skein-256:width=8,mixes=all,mac=yes"}) {
    const Design design = parse_design(name);
    const auto model = design.cycle_model();
    Random random;
    Driver driver(*model);
    driver.send_key(random_bytes(32, random));
    driver.send(design.random_message(random));
    for (driver.step(); !model->outputs().out_valid; driver.step()) {
      ASSERT_EQ(model->outputs().out_data, Beat{}) << name;
    }
  }
}

TEST(FoldedCores, RefuseWhatTheirMixesCannotDo) {
  const auto refusal = [](const std::string& design) { return run_roundfold({"sim", design}).err; };
  EXPECT_THAT(refusal("threefish-256:width=16,mixes=all,direction=both"),
              HasSubstr("direction must be encrypt with width=16,mixes=all"));
  EXPECT_THAT(refusal("skein-512:mixes=1"), HasSubstr("mixes must be all with width=512"));
}

constexpr std::array small_hashes{"skein-256:width=8", "skein-256:width=16",
                                  "skein-256:width=8,mixes=all", "skein-256:width=16,mixes=all"};

class FoldedRtl : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_TOOL(verilator_spec); }

  Random random;
};

TEST_F(FoldedRtl, HashesAMessageWhosePositionOutgrowsTwoBytes) {
  for (const std::string name : small_hashes) {
    const Design design = parse_design(name);
    const auto rtl = rtl_of(design);
    Host(*rtl, design).time_message({random_bytes(65536 + 33, random)});
  }
}

// No simulation reaches the top of the position, so this moves it there between two blocks.
TEST_F(FoldedRtl, CarriesThePositionThroughAll64Bits) {
  constexpr std::uint64_t position = (std::uint64_t{1} << 63) - 1;
  using skein::make_tweak;
  auto chain = skein::initial_chain<4>(256);
  chain = skein::compress(chain, make_tweak(32, skein::Type::message, true, false), {});
  chain = skein::compress(chain, make_tweak(position + 32, skein::Type::message, false, true), {});
  chain = skein::compress(chain, make_tweak(8, skein::Type::output, true, true), {});
  Bytes digest(32);
  threefish::store_little_endian(chain, digest);

  for (const std::string name : small_hashes) {
    const Design design = parse_design(name);
    const auto rtl = rtl_of(design);
    const std::vector<Probe> probes = rtl->probes();
    const Datasheet sheet(design);
    const auto store = std::ranges::find_if(probes, [&](const Probe& probe) {
      return probe.name.ends_with(sheet.all_mixes ? "u_keys.tweak_q" : "u_even.cells_q");
    });
    ASSERT_NE(store, probes.end());

    Driver driver(*rtl);
    driver.send({Bytes(64)});
    while (!driver.step().first_beat) continue;
    for (std::size_t i = 0; i < sheet.b; ++i) driver.step();
    while (!rtl->outputs().in_ready) driver.step();
    auto* cells = static_cast<std::uint8_t*>(const_cast<void*>(store->value));
    std::memcpy(cells + (sheet.all_mixes ? 0 : 8 * folded::tweak_at), &position, sizeof position);

    Transfers transfers;
    while (!transfers.result) transfers = driver.step();
    EXPECT_EQ(transfers.result, digest) << name;
  }
}

using LongFoldedRtl = FoldedRtl;

TEST_F(LongFoldedRtl, PassesTheVectorFiles) {
  REQUIRE_VECTORS();
  const std::vector<Strings> runs{
      {"threefish-256", "threefish/threefish256.rsp", "rtl:width=16,direction=both"},
      {"skein-256", "skein/skein256.rsp", "rtl:width=8"},
      {"skein-256", "skein/skein_golden_kat.txt", "rtl:width=8,mixes=all,mac=yes"},
      {"threefish-256", "threefish/threefish256.rsp", "rtl:width=16,mixes=all"},
      {"skein-256", "skein/skein_golden_kat.txt", "rtl:width=16,mac=yes"}};
  for (const Strings& run : runs) {
    const Outcome outcome =
        run_roundfold({"kat", run[0], vectors_folder() / run[1], "--on", run[2], "--json"});
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_GT(outcome.json()["passed"], 0) << run[1];
  }
}

class FoldedIcarus : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { REQUIRE_TOOL("iverilog"); }

  void expect_known_answers(const std::vector<fs::path>& files) const {
    const bool skein = design.is_hash();
    const Parameters parameters{{"Skein", skein},
                                {"Width", std::stoi(design.setting("width"))},
                                {"AllMixes", design.setting("mixes") == "all"},
                                {"Mac", skein && design.setting("mac") == "yes"}};
    EXPECT_THAT(run_under_icarus({files, "", parameters}, "rf_folded_tb"),
                HasSubstr("both examples passed"));
  }

  Design design = parse_design(GetParam());
  Sandbox sandbox;
};

INSTANTIATE_TEST_SUITE_P(Shapes, FoldedIcarus,
                         testing::Values("threefish-256:width=8,direction=both",
                                         "threefish-256:width=16,direction=both",
                                         "threefish-256:width=16,mixes=all", "skein-256:width=8",
                                         "skein-256:width=16,mac=yes",
                                         "skein-256:width=8,mixes=all,mac=yes"),
                         test_name);

// A block RAM may return anything from an address that it is writing, so here it returns X.
TEST_P(FoldedIcarus, RunsKnownAnswersOnARamWhoseCollisionsAreUndefined) {
  const std::string folder = sandbox.faulty_rtl(
      "common/rf_ram.sv",
      "read_q <= ", "read_q <= (write_i && write_address_i == read_address_i) ? {Width{1'bx}} : ");
  expect_known_answers(design.rtl(folder).files);
}

TEST_P(FoldedIcarus, RunsKnownAnswersOnWhatYosysElaborated) {
  REQUIRE_TOOL(yosys_spec);
  ASSERT_EQ(elaborate_with_yosys(read_rtl(design).design(), sandbox).code, 0);
  expect_known_answers({sandbox.path("netlist.v")});
}

// With the catalogue, these give each size both widths, and each width every feature.
class LongFolded : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(
    LongShapes, LongFolded,
    testing::Values("threefish-512:width=8,direction=both", "threefish-1024:width=8,direction=both",
                    "skein-256:width=8,digest=8,mac=yes", "skein-512:width=8,digest=256",
                    "skein-512:width=16,digest=168,mac=yes",
                    "skein-1024:width=8,digest=520,mac=yes", "threefish-1024:width=8,mixes=all",
                    "skein-1024:width=8,mixes=all,digest=520,mac=yes"),
    test_name);

TEST_P(LongFolded, LintsAndMatchesItsModel) {
  REQUIRE_TOOL(verilator_spec);
  const Design design = parse_design(GetParam());
  const HdlSnapshot hdl = read_rtl(design);
  EXPECT_EQ(lint(hdl.design()).err, "");
  const SimulationResult result = simulate(Cache(cache_folder()), design, hdl, {.cases = 300});
  EXPECT_TRUE(result.ok()) << result.failure;
}

}  // namespace
}  // namespace roundfold
