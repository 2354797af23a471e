#include "verif/own/pacing.hpp"

#include <algorithm>

namespace roundfold {
namespace {

constexpr std::array<std::size_t, 3> slacks{8, 300, 10'000};

class Pacer {
 public:
  Pacer(TrialBench& bench, const PortMap& given, std::uint64_t patience)
      : bench_(bench),
        given_(given),
        script_(trial_script(bench.kind(), given)),
        patience_(patience) {}

  PacedMap settle() {
    if (!learn_answers(script_) || !find_any_pace()) return best_;
    // Nothing that works takes longer than the whole of this trial did.
    patience_ = std::min(patience_, best_.trial.clocks);
    shorten(&Pacing::rest, given_.hold_start ? 1 : 0);
    shorten(&Pacing::init_cycles, 1);
    shorten(&Pacing::key_cycles, given_.has(PortRole::key_done) ? 0 : 1);
    if (may_overlap()) overlap();
    if (bench_.kind().is_hash() && !given_.pacing.empty_message) try_empty_message();
    // Without a reset, the only way to be rid of old work is to let it run out.
    if (!given_.has(PortRole::reset) && !given_.pacing.reset_cycles && given_.has(PortRole::done)) {
      PortMap patient = best_.map;
      patient.pacing.reset_cycles = best_.trial.latency + 1;
      adopt(patient);
    }
    return best_;
  }

 private:
  [[nodiscard]] TrialResult trial_of(const PortMap& map) {
    return bench_.run(map, script_, patience_);
  }

  void adopt(const PortMap& map) {
    const TrialResult trial = trial_of(map);
    if (trial.passed()) best_ = {map, trial};
  }

  // Keeps the failure that got furthest.
  bool attempt(PortMap map) {
    TrialResult trial = trial_of(map);
    // Such a port would make a loop with the adapter, and a long enough rest does its work.
    if (trial.ready_loops) {
      map.remove(PortRole::ready);
      trial = trial_of(map);
    }
    if (best_.trial.clocks == 0 || trial.answered > best_.trial.answered) best_ = {map, trial};
    return trial.passed();
  }

  [[nodiscard]] bool may_answer_once() const {
    return given_.padding != nullptr && given_.has(PortRole::last) &&
           !given_.pacing.done_each_block;
  }

  // With no reference, a faster pace must give what the core does alone and at the slowest.
  bool learn_answers(TrialScript& script) {
    if (has_reference(bench_.kind())) return true;
    PortMap map = at_leisure(given_, bench_.kind(), slacks.back());
    for (TrialCase& trial : script) {
      TrialResult alone = bench_.run(map, {trial}, patience_);
      if (alone.ready_loops || (!alone.passed() && may_answer_once())) {
        if (alone.ready_loops) map.remove(PortRole::ready);
        if (!alone.ready_loops) map.pacing.done_each_block = false;
        alone = bench_.run(map, {trial}, patience_);
      }
      if (!alone.passed() && best_.trial.clocks == 0) best_ = {map, alone};
      if (!alone.passed()) return false;
      trial.answer = alone.last_answer;
    }
    return true;
  }

  bool find_any_pace() {
    for (const std::size_t slack : slacks) {
      PortMap map = at_leisure(given_, bench_.kind(), slack);
      if (attempt(map)) return true;
      if (may_answer_once()) {
        PortMap once = map;
        once.pacing.done_each_block = false;
        if (attempt(once)) return true;
      }
      if (given_.pacing.reset_cycles) continue;
      map.pacing.reset_cycles = slack;
      if (!attempt(map)) continue;
      shorten(&Pacing::reset_cycles, 1);
      return true;
    }
    return false;
  }

  // A core may take a start on one clock and miss it on the next, as a ring of stages does. The
  // bench offers blocks at any time, so a count is safe only if the next two work as well.
  bool is_safe(PortMap map, Pacing::Count Pacing::*count, std::size_t clocks) {
    for (std::size_t more = 0; more < 3; ++more) {
      map.pacing.*count = clocks + more;
      if (!trial_of(map).passed()) return false;
    }
    return true;
  }

  // With the least count below `most` that is safe, or else with `most`.
  PortMap tightened(PortMap map, Pacing::Count Pacing::*count, std::size_t least,
                    std::size_t most) {
    // The least is the likeliest, so it is tried first.
    for (std::size_t guess = least; least < most; guess = (least + most) / 2) {
      if (is_safe(map, count, guess)) {
        most = guess;
      } else {
        least = guess + 1;
      }
    }
    map.pacing.*count = most;
    return map;
  }

  void shorten(Pacing::Count Pacing::*count, std::size_t least) {
    const Pacing::Count now = best_.map.pacing.*count;
    if (now && !(given_.pacing.*count)) adopt(tightened(best_.map, count, least, *now));
  }

  [[nodiscard]] bool may_overlap() const {
    const AdapterShape shape(best_.map, bench_.kind(), bench_.ports());
    const bool has_rest = given_.pacing.rest && !shape.is_hash;
    return !shape.overlaps && !has_rest && !given_.hold_start && !given_.has(PortRole::init);
  }

  void overlap() {
    PortMap map = best_.map;
    if (!bench_.kind().is_hash()) map.pacing.rest.reset();
    map = tightened(map, &Pacing::interval, 1, best_.trial.latency + 1);
    const TrialResult trial = trial_of(map);
    if (trial.passed() && trial.spacing < best_.trial.spacing) best_ = {map, trial};
  }

  void try_empty_message() {
    // A core that is given padding cannot tell, and so the bench will ask for it.
    if (given_.padding != nullptr) return;
    const TrialCase& usual = script_.front();
    TrialScript script{trial_case(bench_.kind(), usual.key, {}, {}), usual};
    const bool works = given_.counts_last_beat() && learn_answers(script) &&
                       bench_.run(best_.map, script, patience_).passed();
    if (works) return;
    best_.map.pacing.empty_message = false;
  }

  TrialBench& bench_;
  const PortMap& given_;
  TrialScript script_;
  std::uint64_t patience_;
  PacedMap best_;
};

}  // namespace

PortMap at_leisure(PortMap map, const Design& kind, std::size_t slack) {
  Pacing& pacing = map.pacing;
  const bool is_paced_by_ready = map.streams() && map.has(PortRole::ready);
  const bool is_combinational = !map.has(PortRole::done) && map.latency == 0;
  const bool overlaps = pacing.interval || is_paced_by_ready || is_combinational;
  if (!pacing.rest && (kind.is_hash() || !overlaps)) pacing.rest = slack;
  if (!pacing.key_cycles && map.has(PortRole::key)) pacing.key_cycles = slack;
  if (!pacing.init_cycles && map.has(PortRole::init)) pacing.init_cycles = slack;
  return map;
}

PacedMap fastest_pace(TrialBench& bench, const PortMap& given, std::uint64_t patience) {
  return Pacer(bench, given, patience).settle();
}

}  // namespace roundfold
