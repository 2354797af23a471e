#include "verif/own/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "support/interrupt.hpp"
#include "support/locations.hpp"
#include "verif/own/trial_beats.hpp"

namespace roundfold {
namespace {

// A core's inputs and outputs by their roles.
class RolePins {
 public:
  RolePins(BareCore& core, const PortMap& map) : map_(map) {
    for (const auto& [port, value] : map.ties) core.pin(port).set(value);
    for (const PortWire& wire : map.wires) {
      wires_.push_back({&core.pin(wire.port), wire.role, wire.inverted});
      if (!drives_core(wire.role)) outputs_[index(wire.role)] = wires_.back();
    }
  }

  void set(PortRole role, const Bytes& value) const {
    for (const Wire& wire : wires_) {
      if (wire.role == role) wire.pin->set(value);
    }
  }

  void set(PortRole role, std::uint64_t value) const {
    for (const Wire& wire : wires_) {
      if (wire.role == role) wire.pin->set(wire.inverted ? value ^ 1 : value);
    }
  }

  // A port may have several of these roles, so each only ever makes it active.
  void pulse(PortRole role, bool is_active) const {
    if (is_active) set(role, 1);
  }

  void end_pulses() const {
    for (const Wire& wire : wires_) {
      if (wire.role <= PortRole::start_first) wire.pin->set(wire.inverted ? 1 : 0);
    }
  }

  [[nodiscard]] bool level(PortRole role, bool if_absent) const {
    const Wire& wire = outputs_[index(role)];
    return wire.pin == nullptr ? if_absent : wire.pin->is_high() != wire.inverted;
  }

  [[nodiscard]] Bytes output() const { return outputs_[index(PortRole::output)].pin->bytes(); }

  [[nodiscard]] std::string name(PortRole role) const {
    return map_.has(role) ? map_.find(role)->port : "its input";
  }

  // For a message.
  [[nodiscard]] std::string stuck(PortRole role) const {
    const Wire& wire = outputs_[index(role)];
    return fmt::format("{} stayed {}", name(role), wire.pin->is_high() ? "high" : "low");
  }

 private:
  struct Wire {
    const CorePin* pin = nullptr;
    PortRole role{};
    bool inverted = false;
  };

  static std::size_t index(PortRole role) { return static_cast<std::size_t>(role); }

  const PortMap& map_;
  std::vector<Wire> wires_;
  std::array<Wire, port_role_count> outputs_;
};

// Its names and rules are those of rf_adapter_control.sv.
class TrialHost {
 public:
  TrialHost(BareCore& core, const PortMap& map, const AdapterShape& shape,
            const TrialScript& script, Watchdog& watchdog, const TrialWatcher& watcher)
      : core_(core),
        pins_(core, map),
        map_(map),
        shape_(shape),
        script_(script),
        watchdog_(watchdog),
        watcher_(watcher),
        has_done_(map.has(done)) {}

  TrialResult run(std::uint64_t patience) {
    patience += shape_.key_cycles + shape_.init_cycles + shape_.rest + shape_.interval +
                map_.latency.value_or(0) + std::ranges::max(script_, {}, &TrialCase::pause).pause;
    try {
      boot();
      while (result_.passed() && result_.answered < script_.size() && !has_seen_enough_) {
        step();
        if (now_ - last_progress_ > patience) result_.fault = hang(patience);
      }
    } catch (const Error&) {
      throw;
    } catch (const std::runtime_error& error) {
      result_.fault = std::string("the simulation stopped at ") + error.what();
    }
    result_.clocks = now_;
    return result_;
  }

 private:
  using enum PortRole;

  void evaluate() {
    const Watchdog::Visit visit(watchdog_);
    core_.evaluate();
  }

  void rise() {
    was_done_ = pins_.level(done, false);
    was_key_done_ = pins_.level(key_done, false);
    pins_.set(clock, 1);
    evaluate();
    if (++now_ % 4096 == 0) throw_if_interrupted();
  }

  void boot() {
    pins_.set(out_ready, 1);
    show(held_);
    while (now_ <= 2 * shape_.reset_cycles) {
      pins_.end_pulses();
      pins_.pulse(reset, now_ <= shape_.reset_cycles);
      evaluate();
      rise();
    }
    last_progress_ = now_;
    queue_next_case();
  }

  void queue_next_case() {
    if (next_case_ == script_.size()) return;
    const TrialCase& next = script_[next_case_++];
    const auto beats = trial_beats(next.message, map_, shape_);
    beats_.assign(beats.begin(), beats.end());
    idle_clocks_ = next.pause;
    if (next.key == std::exchange(key_, next.key)) return;
    const std::size_t width = std::min(key_.size(), shape_.key_beat_bytes);
    for (std::size_t at = 0; at < key_.size(); at += width) {
      const auto part = std::span(key_).subspan(at, width);
      key_beats_.push_back(
          map_.layout(key).on_port({part.begin(), part.end()}, shape_.key_port_bytes));
    }
  }

  void show(const TrialBeat& beat) const {
    pins_.set(input, beat.data);
    pins_.set(keep, beat.keep);
    pins_.set(tweak, beat.tweak);
    pins_.set(last_bytes, beat.bytes);
    pins_.set(last_bits, 8 * beat.bytes);
    pins_.set(decrypt, beat.decrypt ? 1 : 0);
    pins_.set(first, beat.first ? 1 : 0);
    pins_.set(last, beat.last ? 1 : 0);
  }

  void show_key() const {
    pins_.pulse(key_start, true);
    pins_.pulse(key_last, key_beats_.size() == 1);
    pins_.set(key, key_beats_.front());
    if (map_.key_codes.empty()) return;
    const auto index = std::ranges::find(map_.key_bytes, key_.size()) - map_.key_bytes.begin();
    pins_.set(key_select, map_.key_codes.at(index));
  }

  void pulse_start(const TrialBeat& beat) const {
    pins_.pulse(beat.first && map_.has(start_first) ? start_first : start, true);
  }

  [[nodiscard]] bool signals() const {
    return pins_.level(done, false) && (!shape_.by_edge || (jobs_ > 0 && !was_done_));
  }

  [[nodiscard]] bool answers() const {
    if (has_done_ && map_.latency.value_or(0) == 0) return signals();
    return !due_.empty() && due_.front() == now_;
  }

  [[nodiscard]] bool is_wanted() const { return !shape_.is_hash || (closing_ && jobs_ == 1); }

  [[nodiscard]] bool frees() const {
    return (!shape_.overlaps || (shape_.is_hash && is_wanted())) && answers() &&
           result_beat_ + 1 == shape_.result_beats;
  }

  [[nodiscard]] bool key_expanded() const {
    return expanding_ && pins_.level(key_done, false) && !was_key_done_;
  }

  [[nodiscard]] bool is_due() const {
    if (now_ < resume_at_ || beats_.empty() || !key_beats_.empty() || idle_clocks_ > 0)
      return false;
    if (expanding_ && (shape_.key_cycles > 0 || !key_expanded())) return false;
    return !(shape_.overlaps ? closing_ : jobs_ > 0) || (shape_.rest == 0 && frees());
  }

  // The outputs are read with nothing new on the inputs, and again once that is there.
  void step() {
    pins_.end_pulses();
    if (map_.hold_start && jobs_ > 0) pulse_start(held_);
    evaluate();
    const bool was_ready = pins_.level(ready, true);
    const bool offers_key = now_ >= resume_at_ && !key_beats_.empty() && jobs_ == 0 && !expanding_;
    const bool due = is_due();
    const bool inits = due && map_.has(init) && beats_.front().first && !after_init_;
    const bool starts = due && !inits && (map_.streams() || was_ready);
    if (offers_key) show_key();
    if (starts || inits) show(beats_.front());
    if (starts) pulse_start(beats_.front());
    pins_.pulse(init, inits);
    if (offers_key || starts || inits) evaluate();

    const bool is_taken = starts && pins_.level(ready, true);
    result_.ready_loops = starts && !is_taken && !map_.streams();
    if (result_.ready_loops || due != is_due()) {
      result_.fault =
          fmt::format("{} changes as soon as {} does, within the clock",
                      pins_.name(result_.ready_loops ? ready : done), pins_.name(start));
      return;
    }
    observe(is_taken && (shape_.each_block ? beats_.front().ends_block : beats_.front().last));
    if (key_beats_.empty() && idle_clocks_ > 0) --idle_clocks_;
    if (offers_key && pins_.level(key_ready, true)) pass_key_beat();
    if (inits) pause(shape_.init_cycles);
    after_init_ = after_init_ || inits;
    if (is_taken) pass_beat();
    if (watcher_ && sent_at_) has_seen_enough_ = watcher_(core_, now_ - *sent_at_);
    rise();
    // A stream's core has no right to its inputs after the clock that takes them.
    if (is_taken && map_.streams()) show({});
  }

  void observe(bool begins_job) {
    if (map_.latency && (has_done_ ? map_.latency > 0 && signals() : begins_job)) {
      due_.push_back(now_ + *map_.latency);
    }
    const bool has_answer = answers();
    const bool is_freed = frees();
    const bool wanted = is_wanted();
    if (begins_job) ++jobs_;
    if (has_answer) take_answer(wanted);
    if (is_freed) closing_ = false;
    if (is_freed) pause(shape_.rest);
    if (!key_expanded()) return;
    expanding_ = false;
    pause(shape_.key_cycles);
  }

  void take_answer(bool wanted) {
    if (!due_.empty()) due_.pop_front();
    if (jobs_ == 0) {
      result_.fault = pins_.name(done) + " gave a result with no block in the core";
      return;
    }
    last_progress_ = now_;
    append(answer_, map_.layout(output).off_port(pins_.output(), shape_.result_beat_bytes));
    if (++result_beat_ < shape_.result_beats) return;
    result_beat_ = 0;
    --jobs_;
    if (wanted) check_answer();
    answer_.clear();
  }

  void check_answer() {
    const Bytes& expected = script_[result_.answered].answer;
    result_.last_answer = answer_;
    answer_.resize(expected.size());
    if (answer_ != expected) {
      result_.fault = fmt::format(
          "{} gave {} for {} {} of a trial, in place of {}", pins_.name(output), to_hex(answer_),
          shape_.is_hash ? "message" : "block", result_.answered + 1, to_hex(expected));
      return;
    }
    // With no latency, the answer comes before its beat has been counted.
    if (result_.answered < begun_at_.size()) {
      result_.latency = std::max(result_.latency, now_ - begun_at_[result_.answered]);
    }
    ++result_.answered;
  }

  void pause(std::size_t clocks) { resume_at_ = now_ + clocks; }

  void pass_key_beat() {
    last_progress_ = now_;
    key_beats_.pop_front();
    if (!key_beats_.empty()) return;
    expanding_ = map_.has(key_done);
    if (!expanding_) pause(shape_.key_cycles);
  }

  void pass_beat() {
    last_progress_ = now_;
    after_init_ = false;
    held_ = std::move(beats_.front());
    beats_.pop_front();
    if (held_.ends_block) pause(shape_.interval);
    if (held_.first && !begun_at_.empty()) {
      const std::uint64_t spacing = now_ - begun_at_.back();
      result_.spacing = begun_at_.size() == 1 ? spacing : std::min(result_.spacing, spacing);
    }
    if (held_.first) begun_at_.push_back(now_);
    if (!held_.last) return;
    closing_ = shape_.is_hash;
    if (!sent_at_) sent_at_ = now_;
    queue_next_case();
  }

  [[nodiscard]] std::string hang(std::uint64_t patience) const {
    const std::string time = " for " + counted(patience, "clock");
    if (expanding_) return pins_.stuck(key_done) + time + " after " + pins_.name(key_start);
    if (jobs_ > 0 && has_done_) {
      const bool was_first = held_.first && map_.has(start_first);
      return pins_.stuck(done) + time + " after " + pins_.name(was_first ? start_first : start);
    }
    const PortRole awaited = key_beats_.empty() ? ready : key_ready;
    return (map_.has(awaited) ? pins_.stuck(awaited) : "nothing passed") + time;
  }

  BareCore& core_;
  RolePins pins_;
  const PortMap& map_;
  const AdapterShape& shape_;
  const TrialScript& script_;
  Watchdog& watchdog_;
  const TrialWatcher& watcher_;
  bool has_done_;

  std::size_t next_case_ = 0;
  Bytes key_;
  std::deque<Bytes> key_beats_;
  std::deque<TrialBeat> beats_;
  TrialBeat held_;
  std::size_t idle_clocks_ = 0;

  std::uint64_t now_ = 0;
  std::uint64_t resume_at_ = 0;
  std::deque<std::uint64_t> due_;  // when delayed answers are
  std::size_t jobs_ = 0;
  std::size_t result_beat_ = 0;
  bool was_done_ = false;
  bool was_key_done_ = false;
  bool expanding_ = false;
  bool after_init_ = false;
  bool closing_ = false;

  Bytes answer_;
  std::vector<std::uint64_t> begun_at_;  // of each message
  std::optional<std::uint64_t> sent_at_;
  std::uint64_t last_progress_ = 0;
  bool has_seen_enough_ = false;
  TrialResult result_;
};

CacheEntry verilated_bare(const HdlDesign& core) {
  try {
    return verilate(Cache(cache_folder()), HdlSnapshot(core), Tracing::off, Build::bare);
  } catch (const JobFailure& failure) {
    throw InputError(failure.what());
  }
}

}  // namespace

TrialBench::TrialBench(const Design& kind, const HdlDesign& core)
    : kind_(kind),
      verilated_(verilated_bare(core)),
      ports_(bare_ports(verilated_)),
      watchdog_(core.top) {}

TrialResult TrialBench::run(const PortMap& map, const TrialScript& script, std::uint64_t patience,
                            const TrialWatcher& watcher) {
  throw_if_interrupted();
  BareCore core(verilated_);
  const AdapterShape shape(map, kind_, ports_);
  TrialResult result = TrialHost(core, map, shape, script, watchdog_, watcher).run(patience);
  clocks_spent_ += result.clocks;
  return result;
}

}  // namespace roundfold
