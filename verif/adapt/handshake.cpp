#include "verif/adapt/handshake.hpp"

#include <algorithm>

#include "verif/adapt/port_names.hpp"

namespace roundfold {
namespace {

constexpr std::size_t most_delay_after_done = 2;
constexpr std::size_t short_pause = 8;

class HandshakeFinder {
 public:
  HandshakeFinder(TrialBench& bench, const Sighting& sighting, std::size_t window)
      : bench_(bench),
        base_(sighting.map),
        latency_(sighting.clocks),
        window_(window),
        script_(trial_script(bench.kind(), base_)),
        best_{base_, {.fault = "no output says when the beats of a result are there"}} {
    base_.remove(ready);
  }

  PacedMap find() {
    if (!find_done()) return best_;
    if (base_.has(key_start)) find_key_signals();
    const bool has_tdata = lower(base_.find(input)->port).ends_with("tdata");
    if (best_.map.streams() && has_tdata) best_.map.protocol = Protocol::axi4_stream;
    return best_;
  }

 private:
  using enum PortRole;

  bool works(const PortMap& map) {
    if (!misfits(map, bench_.kind(), bench_.ports()).empty()) return false;
    const TrialResult trial = bench_.run(map, script_, 2 * window_);
    const bool is_further = best_.trial.clocks == 0 || trial.answered > best_.trial.answered;
    if (trial.passed() || is_further) best_ = {map, trial};
    return trial.passed();
  }

  bool works_at_leisure(PortMap map) {
    if (map.has(key)) map.pacing.key_cycles = window_;
    if (map.has(init)) map.pacing.init_cycles = window_;
    map = at_leisure(map, bench_.kind(), latency_ + short_pause);
    if (works(map)) return true;
    map.pacing.done_each_block = false;
    return map.padding != nullptr && map.has(last) && works(map);
  }

  // A stream must have a ready, and is held to more than a start is.
  bool works_with_any_ready(PortMap map) {
    const auto readies = status_guesses(ready, bench_.ports());
    std::vector protocols{Protocol::start_done, Protocol::valid_ready};
    if (base_.streams() || base_.has(out_ready) || is_named_valid(base_.find(start))) {
      std::ranges::reverse(protocols);
    }
    for (const Protocol protocol : protocols) {
      map.protocol = protocol;
      for (const PortWire& wire : readies) {
        map.wires.push_back(wire);
        if (works_at_leisure(map)) return true;
        map.wires.pop_back();
      }
      if (protocol == Protocol::start_done && works_at_leisure(map)) return true;
    }
    return false;
  }

  bool find_done() {
    for (std::size_t delay = 0; delay <= most_delay_after_done && base_.has(clock); ++delay) {
      for (const PortWire& wire : status_guesses(done, bench_.ports(), delay == 0)) {
        PortMap map = base_;
        map.wires.push_back(wire);
        if (delay > 0) map.latency = delay;
        if (works_with_any_ready(map)) return true;
      }
    }
    PortMap timed = base_;
    timed.latency = latency_;
    return works_with_any_ready(timed);
  }

  void find_key_signals() {
    for (const PortWire& wire : status_guesses(key_ready, bench_.ports())) {
      PortMap map = best_.map;
      map.wires.push_back(wire);
      if (is_named_valid(base_.find(key_start)) && works(map)) break;
    }
    // A stream's ready says as much.
    if (best_.map.streams() && best_.map.has(key_ready)) return;
    for (const PortWire& wire : status_guesses(key_done, bench_.ports())) {
      PortMap map = best_.map;
      map.wires.push_back(wire);
      map.pacing.key_cycles = short_pause;
      if (works(map)) break;
    }
  }

  TrialBench& bench_;
  PortMap base_;
  std::size_t latency_;
  std::size_t window_;
  TrialScript script_;
  PacedMap best_;
};

}  // namespace

PacedMap find_handshake(TrialBench& bench, const Sighting& sighting, std::size_t window) {
  return HandshakeFinder(bench, sighting, window).find();
}

}  // namespace roundfold
