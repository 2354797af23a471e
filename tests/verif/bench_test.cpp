// The cycle models against the reference, and the bench against cores that misbehave.

#include <cstring>

#include "algorithms/registry.hpp"
#include "tests/helpers/hdl_tools.hpp"
#include "verif/bench/difference.hpp"
#include "verif/bench/timing.hpp"
#include "verif/bench/traffic.hpp"

namespace roundfold {
namespace {

// The formulas of the datasheet.
void expect_documented_timing(const Design& design, const CoreTiming& timing) {
  const int rounds = design.algorithm == "threefish-1024" ? 80 : 72;
  const int stages = std::stoi(design.setting("stages"));
  EXPECT_EQ(timing.key_setup_cycles, 1);
  if (design.setting("unroll") == "all") {
    EXPECT_EQ(timing.cycles_per_block, 1);
    EXPECT_EQ(timing.latency_cycles, stages);
    EXPECT_EQ(timing.chained_cycles_per_block, stages);
    return;
  }
  const int unroll = std::stoi(design.setting("unroll"));
  const int laps = rounds / unroll;
  EXPECT_EQ(timing.cycles_per_block, laps + 1);
  EXPECT_EQ(timing.latency_cycles, stages * laps + (stages > unroll ? 2 : 1));
  EXPECT_EQ(timing.chained_cycles_per_block, stages * (laps + 1));
}

class CycleModel : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Threefish, CycleModel, testing::ValuesIn(sizes_of("threefish")),
                         test_name);

TEST_P(CycleModel, EveryLegalDesignMatchesTheReferenceAndTheDatasheet) {
  const Hardware& cores = algorithm_named(GetParam()).required_hardware();
  std::uint64_t designs = 0;
  for (const std::string unroll : {"1", "2", "4", "8", "all"}) {
    for (const auto& stages :
         cores.parameter("stages", make_design(GetParam(), {{"unroll", unroll}})).legal) {
      for (const std::string direction : {"encrypt", "both"}) {
        const Design design = make_design(
            GetParam(), {{"unroll", unroll}, {"stages", stages}, {"direction", direction}});
        SCOPED_TRACE(design.name);
        const auto model = design.cycle_model();
        TrafficCounts counts;
        run_random_traffic(*model, design, 200, ++designs, counts);
        expect_documented_timing(design, measure_timing(*model, design));
      }
    }
  }
  EXPECT_EQ(designs, GetParam() == "threefish-1024" ? 242 : 222);
}

// Passes everything to a cycle model, but lets a test tamper with what comes out.
class Tampered : public Core {
 public:
  using Tamper = std::function<void(const Inputs&, Outputs&)>;

  Tampered(const Design& design, Tamper tamper)
      : inner_(design.cycle_model()), tamper_(std::move(tamper)) {}

  [[nodiscard]] PortWidths ports() const override { return inner_->ports(); }
  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }
  void clock() override { inner_->clock(); }

  void settle(const Inputs& inputs) override {
    inner_->settle(inputs);
    outputs_ = inner_->outputs();
    tamper_(inputs, outputs_);
  }

 private:
  std::unique_ptr<Core> inner_;
  Tamper tamper_;
  Outputs outputs_;
};

void expect_caught(const Tampered::Tamper& tamper, const std::string& message,
                   const std::string& name = "threefish-256:unroll=4") {
  const Design design = parse_design(name);
  Tampered core(design, tamper);
  TrafficCounts counts;
  EXPECT_THAT([&] { run_random_traffic(core, design, 500, 1, counts); },
              ThrowsMessage<DifferenceFound>(HasSubstr(message)));
}

TEST(Bench, CatchesAWrongResult) {
  expect_caught([](const Inputs&, Outputs& out) { out.out_data[2] ^= 1; },
                "block 0\n  out_data_o word 2: reference");
}

TEST(Bench, CatchesAResultThatMovesWhileStalled) {
  expect_caught([](const Inputs& in, Outputs& out) { out.out_data[0] ^= in.out_ready ? 0 : 1; },
                "a stalled output must hold still");
}

TEST(Bench, CatchesAResultThatNobodyAskedFor) {
  expect_caught([](const Inputs& in, Outputs& out) { out.out_valid |= in.out_ready; },
                "a result without a block");
}

TEST(Bench, CatchesABlockTakenWithoutAKey) {
  expect_caught([](const Inputs&, Outputs& out) { out.in_ready = true; }, "a block before any key");
}

TEST(Bench, StopsACoreThatHangs) {
  expect_caught([](const Inputs&, Outputs& out) { out.key_ready = false; }, "the core hangs");
}

TEST(Bench, StopsAResultThatNeverEnds) {
  const Design design = parse_design("threefish-256:unroll=4");
  Tampered core(design, [](const Inputs&, Outputs& out) {
    out.out_valid = true;
    out.out_last = false;
  });
  EXPECT_THAT([&] { measure_timing(core, design); },
              ThrowsMessage<DifferenceFound>(HasSubstr("the result has no end")));
}

TEST(Bench, CatchesADigestUnderTheWrongId) {
  expect_caught([](const Inputs&, Outputs& out) { out.out_id = 0; }, "first difference",
                "skein-256:unroll=4,stages=2");
}

TEST(Bench, CatchesAnIdThatMovesWhileStalled) {
  expect_caught([](const Inputs& in, Outputs& out) { out.out_id ^= in.out_ready ? 0 : 1; },
                "out_id_o", "skein-256:unroll=4,stages=2");
}

// A Threefish-256 with 64-bit ports, which takes its tweak first and does one thing at a time.
class NarrowCore : public Core {
 public:
  [[nodiscard]] PortWidths ports() const override {
    return {{"key_data_i", 64}, {"in_data_i", 64}, {"out_data_o", 64}, {"out_last_o", 1}};
  }
  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }

  void settle(const Inputs& inputs) override {
    in_ = inputs;
    outputs_.key_ready = state_.block.empty();
    outputs_.in_ready =
        state_.keyed && state_.result.empty() && !(inputs.key_valid && outputs_.key_ready);
    outputs_.out_valid = !state_.result.empty();
    outputs_.out_last = state_.result.size() == 8;
    if (outputs_.out_valid) std::memcpy(outputs_.out_data.data(), state_.result.data(), 8);
  }

  void clock() override {
    if (outputs_.out_valid && in_.out_ready) {
      state_.result.erase(state_.result.begin(), state_.result.begin() + 8);
    }
    if (in_.key_valid && outputs_.key_ready) {
      if (state_.keyed) state_.key.clear();
      append(state_.key, in_.key_data, 8);
      state_.keyed = in_.key_last;
    }
    if (in_.in_valid && outputs_.in_ready) take_block_beat();
    if (!in_.rst_n || in_.wipe) state_ = {};
  }

 private:
  static void append(Bytes& bytes, const Beat& beat, std::size_t count) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(beat.data());
    bytes.insert(bytes.end(), first, first + count);
  }

  void take_block_beat() {
    append(state_.block, in_.in_data, 8);
    if (!in_.in_last) return;
    const Bytes beats = std::exchange(state_.block, {});
    const auto block = beats.begin() + 16;
    const Message message{.data = {block, beats.end()}, .tweak = {beats.begin(), block}};
    state_.result = algorithm_named("threefish-256").reference({state_.key}, message, "1.3");
  }

  struct {
    Bytes key;
    Bytes block;
    Bytes result;
    bool keyed = false;
  } state_;
  Inputs in_;
  Outputs outputs_;
};

TEST(Bench, CutsKeysAndBlocksToTheWidthOfThePorts) {
  const Design design = parse_design("threefish-256");
  NarrowCore core;
  TrafficCounts counts;
  run_random_traffic(core, design, 500, 1, counts);
  EXPECT_EQ(counts.cases, 500);
  EXPECT_EQ(measure_timing(core, design).cycles_per_block, 10);
}

}  // namespace
}  // namespace roundfold
