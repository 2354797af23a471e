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
    while (!step().message) {
    }
    const std::uint64_t accepted = driver_.cycle();
    while (!step().result) {
    }
    timing.key_setup_cycles = accepted - 1 - start;
    timing.latency_cycles = driver_.cycle() - accepted;
  }

  // Results can come in bursts, so the count spans whole multiples of the blocks in flight.
  double time_saturated() {
    const std::size_t in_flight = design_.family->traits(design_).blocks_in_flight;
    return cycles_per_result(4 * in_flight, [] { return true; });
  }

  double time_chained() {
    while (driver_.message_pending() || scoreboard_.in_flight() > 0) step();
    return cycles_per_result(4, [this] {
      return scoreboard_.in_flight() == 0 ||
             (scoreboard_.in_flight() == 1 && driver_.result_waiting());
    });
  }

 private:
  void send() { driver_.send(design_.family->random_message(design_.algorithm, random_)); }

  Transfers step() {
    const std::uint64_t cycle = driver_.cycle();
    Transfers transfers = driver_.step();
    scoreboard_.observe(transfers, cycle);
    return transfers;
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
};

}  // namespace

CoreTiming measure_timing(Core& core, const Design& design) {
  CoreTiming timing;
  Stopwatch stopwatch(core, design);
  stopwatch.time_lone_block(timing);
  timing.cycles_per_block = stopwatch.time_saturated();
  timing.chained_cycles_per_block = stopwatch.time_chained();
  return timing;
}

}  // namespace roundfold
