#include "verif/bench/timing.hpp"

#include "verif/bench/scoreboard.hpp"

namespace roundfold {
namespace {

class Stopwatch {
 public:
  Stopwatch(Core& core, const Design& design)
      : design_(design), driver_(core), scoreboard_(*design.family) {}

  // Comes first, while the core is idle.
  void time_lone_block(CoreTiming& timing) {
    const std::uint64_t start = driver_.cycle();
    driver_.send_key(design_.family->random_key(design_.algorithm, random_));
    while (driver_.key_pending()) step();
    send();
    while (scoreboard_.checked() == 0) step();
    timing.key_setup_cycles = last_accepted_ - start;
    timing.latency_cycles = driver_.cycle() - 1 - last_accepted_;
  }

  // Results can come in bursts, so the count spans whole multiples of the blocks in flight.
  double time_saturated() {
    const std::size_t in_flight = design_.family->traits(design_).blocks_in_flight;
    return cycles_per_result(4 * in_flight, [] { return true; });
  }

  // A block is offered on the clock at which the last one's result is due.
  double time_chained(std::uint64_t latency_cycles) {
    while (driver_.message_pending() || scoreboard_.in_flight() > 0) step();
    return cycles_per_result(4, [&] { return driver_.cycle() >= last_accepted_ + latency_cycles; });
  }

 private:
  void send() { driver_.send(design_.family->random_message(design_.algorithm, random_)); }

  void step() {
    const std::uint64_t cycle = driver_.cycle();
    const Transfers transfers = driver_.step();
    scoreboard_.observe(transfers, cycle);
    if (transfers.message) last_accepted_ = cycle;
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
  Random random_;
  Driver driver_;
  Scoreboard scoreboard_;
  std::uint64_t last_accepted_ = 0;
};

}  // namespace

CoreTiming measure_timing(Core& core, const Design& design) {
  CoreTiming timing;
  Stopwatch stopwatch(core, design);
  stopwatch.time_lone_block(timing);
  timing.cycles_per_block = stopwatch.time_saturated();
  timing.chained_cycles_per_block = stopwatch.time_chained(timing.latency_cycles);
  return timing;
}

}  // namespace roundfold
