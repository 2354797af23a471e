#include "verif/bench/timing.hpp"

#include "verif/bench/scoreboard.hpp"

namespace roundfold {
namespace {

class Stopwatch {
 public:
  Stopwatch(Core& core, const Design& design)
      : design_(design),
        traits_(design.traits()),
        block_bytes_(design.block_bytes()),
        driver_(core),
        scoreboard_(design) {
    for (std::size_t i = 0; i < traits_.wipe_cycles; ++i) step();
  }

  // Comes first, while the core is idle.
  void time_lone_block(CoreTiming& timing) {
    const std::uint64_t start = driver_.cycle();
    if (traits_.keyed) {
      driver_.send_key(random_bytes(design_.key_bytes(), random_));
    }
    while (driver_.key_pending()) step();
    timing.latency_cycles = time_messages(1, 1);
    timing.key_setup_cycles = traits_.keyed ? last_accepted_ - start : 0;
  }

  // The difference between two lengths leaves out what a hash spends once a message.
  double time_hash_block(std::size_t ids) {
    constexpr std::size_t blocks = 4;
    const std::uint64_t shorter = time_messages(ids, blocks);
    const std::uint64_t longer = time_messages(ids, 2 * blocks);
    return static_cast<double>(longer - shorter) / static_cast<double>(ids * blocks);
  }

  // Results can come in bursts, so the count spans whole multiples of the blocks in flight.
  double time_saturated() {
    return cycles_per_result(4 * traits_.blocks_in_flight, [] { return true; });
  }

  // A block is offered on the clock at which the last one's result is due.
  double time_chained(std::uint64_t latency_cycles) {
    while (driver_.message_pending() || scoreboard_.in_flight() > 0) step();
    return cycles_per_result(4, [&] { return driver_.cycle() >= last_accepted_ + latency_cycles; });
  }

 private:
  void send(std::size_t id = 0, std::size_t blocks = 1) {
    Message message = design_.random_message(random_);
    message.data = random_bytes(blocks * block_bytes_, random_);
    message.bits.reset();
    message.id = static_cast<std::uint8_t>(id);
    driver_.send(std::move(message));
  }

  // One message for each id, from the first beat of any to the last result.
  std::uint64_t time_messages(std::size_t ids, std::size_t blocks) {
    const std::uint64_t goal = scoreboard_.checked() + ids;
    const std::uint64_t offered = driver_.cycle();
    for (std::size_t id = 0; id < ids; ++id) send(id, blocks);
    while (last_accepted_ < offered) step();
    const std::uint64_t start = last_accepted_;
    while (scoreboard_.checked() < goal) step();
    return driver_.cycle() - 1 - start;
  }

  void step() {
    const std::uint64_t cycle = driver_.cycle();
    const Transfers transfers = driver_.step();
    scoreboard_.observe(transfers, cycle);
    if (transfers.first_beat) last_accepted_ = cycle;
  }

  template <typename MaySend>
  double cycles_per_result(std::size_t results, MaySend may_send) {
    const auto run = [&] {
      const std::uint64_t start = driver_.cycle();
      for (const std::uint64_t goal = scoreboard_.checked() + results;
           scoreboard_.checked() < goal;) {
        if (!driver_.message_pending() && may_send()) send();
        step();
      }
      return driver_.cycle() - start;
    };
    run();  // to reach the steady state
    return static_cast<double>(run()) / static_cast<double>(results);
  }

  const Design& design_;
  CoreTraits traits_;
  std::size_t block_bytes_;
  Random random_;
  Driver driver_;
  Scoreboard scoreboard_;
  std::uint64_t last_accepted_ = 0;  // the cycle of the latest first beat
};

}  // namespace

CoreTiming measure_timing(Core& core, const Design& design) {
  CoreTiming timing;
  Stopwatch stopwatch(core, design);
  stopwatch.time_lone_block(timing);
  if (design.is_hash()) {
    timing.cycles_per_block = stopwatch.time_hash_block(design.traits().ids);
    timing.chained_cycles_per_block = stopwatch.time_hash_block(1);
  } else {
    timing.cycles_per_block = stopwatch.time_saturated();
    timing.chained_cycles_per_block = stopwatch.time_chained(timing.latency_cycles);
  }
  return timing;
}

}  // namespace roundfold
