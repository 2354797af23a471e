// What a core gives away: after a wipe, between results, and by its timing.
#include <algorithm>

#include "algorithms/registry.hpp"
#include "tests/helpers/hdl_tools.hpp"
#include "verif/bench/driver.hpp"
#include "verif/bench/traffic.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

using Registers = std::map<std::string, Bytes>;

// Of a core that is wiped after so many results and then so many more clocks of work.
Registers wiped_after(std::size_t results, std::size_t clocks, Core& rtl, const Design& design) {
  const CoreTraits traits = design.traits();
  Random random;
  Driver driver(rtl);
  const auto work = [&] {
    if (!driver.message_pending()) driver.send(design.random_message(random));
    return driver.step({.take_output = random() % 2 == 0});
  };
  for (std::size_t i = 0; i < traits.wipe_cycles; ++i) driver.step();
  if (results + clocks > 0 && traits.keyed) {
    driver.send_key(random_bytes(design.key_bytes(), random));
  }
  for (std::size_t seen = 0; seen < results;) seen += work().result ? 1 : 0;
  for (std::size_t i = 0; i < clocks; ++i) work();

  driver.step({.wipe = true});
  for (std::size_t i = 0; i < traits.wipe_cycles; ++i) driver.step();
  Registers registers;
  for (const Probe& probe : rtl.probes()) {
    const auto* value = static_cast<const std::uint8_t*>(probe.value);
    if (probe.name.ends_with("_q")) registers[probe.name] = Bytes(value, value + probe.bytes);
  }
  return registers;
}

// The registers and RAMs that a wipe leaves otherwise than in a core that never saw a secret.
Strings traces_after_wipe(const Design& design, const fs::path& rtl_folder = {}) {
  const Registers unused = wiped_after(0, 0, *rtl_of(design, rtl_folder), design);
  Strings traces;
  for (const std::size_t results : {0, 3}) {
    for (const std::size_t clocks : {1, 2, 7, 40, 300, 2500}) {
      const auto used = wiped_after(results, clocks, *rtl_of(design, rtl_folder), design);
      for (const auto& [name, value] : used) {
        if (value != unused.at(name)) traces.push_back(name);
      }
    }
  }
  return traces;
}

// Runs a second core on the same handshakes and lengths, but other keys, tweaks and data.
class Twins final : public Core {
 public:
  using Change = std::uint64_t (*)(std::uint64_t);

  Twins(Core& first, Core& second, Change change)
      : first_(first), second_(second), change_(change), widths_(first.ports()) {}

  [[nodiscard]] PortWidths ports() const override { return widths_; }
  [[nodiscard]] const Outputs& outputs() const override { return first_.outputs(); }

  void settle(const Inputs& inputs) override {
    Inputs other = inputs;
    for (Beat* beat : {&other.key_data, &other.in_data, &other.in_tweak}) {
      std::ranges::transform(*beat, beat->begin(), change_);
    }
    // The data of a key of no bits is no secret, and decides whether the key is legal.
    const bool is_empty = widths_.contains("key_bits_i") && inputs.key_last && inputs.key_bits == 0;
    if (is_empty) other.key_data = inputs.key_data;
    first_.settle(inputs);
    second_.settle(other);
    if (!was_reset_) return;

    const Outputs& shown = first_.outputs();
    if (handshakes(shown) != handshakes(second_.outputs())) ++clocks_apart;
    if (shown.out_valid) last_beat_ = shown.out_data;
    if (shown.out_data != last_beat_ && shown.out_data != Beat{}) ++clocks_showing_state;
  }

  void clock() override {
    first_.clock();
    second_.clock();
    was_reset_ = true;
  }

  std::uint64_t clocks_apart = 0;
  std::uint64_t clocks_showing_state = 0;  // anything but zero or the last beat of a result

 private:
  static std::array<int, 6> handshakes(const Outputs& pins) {
    return {pins.key_ready, pins.in_ready,  pins.out_valid,
            pins.out_last,  pins.out_error, pins.out_id};
  }

  Core& first_;
  Core& second_;
  Change change_;
  PortWidths widths_;
  Beat last_beat_{};
  bool was_reset_ = false;
};

std::uint64_t zeros(std::uint64_t /*word*/) { return 0; }
std::uint64_t inverted(std::uint64_t word) { return ~word; }

class Secrets : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { REQUIRE_TOOL(verilator_spec); }

  Design design = parse_design(GetParam());
};

INSTANTIATE_TEST_SUITE_P(Catalogue, Secrets, testing::ValuesIn(catalogue(false)), test_name);
INSTANTIATE_TEST_SUITE_P(LongCatalogue, Secrets, testing::ValuesIn(catalogue(true)), test_name);

TEST_P(Secrets, AWipeLeavesNothingInAnyRegisterOrRam) {
  EXPECT_THAT(traces_after_wipe(design), testing::IsEmpty());

  // The model knows of them all, so the bench compares them all.
  const auto model = design.cycle_model();
  const std::vector<Probe> modelled = model->probes();
  const Registers registers = wiped_after(0, 0, *rtl_of(design), design);
  EXPECT_FALSE(registers.empty());
  for (const auto& [name, value] : registers) {
    EXPECT_EQ(std::ranges::count(modelled, name, &Probe::name), 1) << name;
  }
}

TEST_P(Secrets, NeitherTimingNorTheIdlePortGivesThemAway) {
  const std::uint64_t cases = design.traits().slow_keys ? cases_before_aiming : 60;
  std::uint64_t seed = 0;
  for (const Twins::Change change : {zeros, inverted}) {
    const auto first = rtl_of(design);
    const auto second = rtl_of(design);
    Twins twins(*first, *second, change);
    TrafficCounts counts;
    run_random_traffic(twins, design, cases, ++seed, counts);
    EXPECT_EQ(twins.clocks_apart, 0);
    EXPECT_EQ(twins.clocks_showing_state > 0, design.name.ends_with("mask=no"));
  }
}

// Its microcode branches, so every way through it is tried.
TEST(LongSecrets, HpcTakesAsLongForAnyDataAtEveryBlockSize) {
  const Design design = parse_design("hpc:block=any,buffer=1024,direction=both");
  const auto first = design.cycle_model();
  const auto second = design.cycle_model();
  Twins twins(*first, *second, inverted);
  Driver driver(twins);
  Random random;
  driver.send_key(random_bytes(32, random));
  for (std::size_t bits = 0; bits <= 1024; ++bits) {
    for (const bool decrypt : {false, true}) {
      driver.exchange({.data = random_bytes((bits + 7) / 8, random),
                       .tweak = random_bytes(64, random),
                       .decrypt = decrypt,
                       .bits = bits});
      ASSERT_EQ(twins.clocks_apart, 0) << bits << " bits";
    }
  }
}

TEST(PlantedLeak, ARamThatIsNotWipedIsFound) {
  REQUIRE_TOOL(verilator_spec);
  const Sandbox sandbox;
  const std::string rtl =
      sandbox.faulty_rtl("common/rf_ram.sv", "if (write_i)", "if (write_i && write_data_i != '0)");
  // Its results are wrong, but still come.
  EXPECT_THAT(traces_after_wipe(parse_design("threefish-256:width=16"), rtl),
              testing::Contains(HasSubstr("cells_q")));
}

TEST(PlantedLeak, AWaitThatDependsOnTheKeyIsFound) {
  REQUIRE_TOOL(verilator_spec);
  const Sandbox sandbox;
  const std::string rtl =
      sandbox.faulty_rtl("threefish/rf_threefish_core.sv", "&& advance && admits;",
                         "&& advance && admits && (idle || key[0]);");
  const Design design = parse_design("threefish-256:unroll=4,stages=5");
  const auto first = rtl_of(design, rtl);
  const auto second = rtl_of(design, rtl);
  Twins twins(*first, *second, inverted);
  TrafficCounts counts;
  run_random_traffic(twins, design, 60, 1, counts);
  EXPECT_GT(twins.clocks_apart, 0);
}

}  // namespace
}  // namespace roundfold
