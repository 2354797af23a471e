// Tries a map on someone else's core. Building an adapter takes seconds, so a trial plays the
// adapter's part itself, at full pace, on a core that is built once. Trials only choose: what they
// choose is then checked by the bench.
#pragma once

#include <functional>

#include "verif/bench/watchdog.hpp"
#include "verif/own/bare_core.hpp"
#include "verif/own/port_fit.hpp"
#include "verif/own/trial_script.hpp"

namespace roundfold {

struct TrialResult {
  std::string fault{};        // in the names of the core's ports; empty if every answer was right
  bool ready_loops = false;   // the fault is that ready depends on start
  std::size_t answered = 0;   // rightly
  std::uint64_t clocks = 0;   // of the whole trial
  std::uint64_t latency = 0;  // the longest, from a message's first beat to its answer's last
  std::uint64_t spacing = 0;  // the least, from one message's first beat to the next's
  Bytes last_answer{};

  [[nodiscard]] bool passed() const { return fault.empty(); }
};

// Sees the core on each clock from the last beat of the first message, and ends the trial by
// returning true.
using TrialWatcher = std::function<bool(const BareCore& core, std::size_t clocks_since)>;

class TrialBench {
 public:
  // Throws InputError if Verilator refuses the core.
  TrialBench(const Design& kind, const HdlDesign& core);

  [[nodiscard]] const Design& kind() const { return kind_; }
  [[nodiscard]] const RtlPorts& ports() const { return ports_; }
  [[nodiscard]] std::uint64_t clocks_spent() const { return clocks_spent_; }

  // The map has no misfits. A core hangs if nothing passes in `patience` clocks beyond the map's
  // own pauses.
  TrialResult run(const PortMap& map, const TrialScript& script, std::uint64_t patience,
                  const TrialWatcher& watcher = {});

 private:
  Design kind_;
  CacheEntry verilated_;
  RtlPorts ports_;
  Watchdog watchdog_;
  std::uint64_t clocks_spent_ = 0;
};

}  // namespace roundfold
