#include "verif/bench/traffic.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "verif/bench/difference.hpp"
#include "verif/bench/missteps.hpp"
#include "verif/bench/scoreboard.hpp"

namespace roundfold {
namespace {

// The driver notices silence, but a core could also take beats for ever and give none.
constexpr std::uint64_t most_cycles_without_result = 20'000'000;

// Traffic keeps its character for a while. Fixed odds would almost never fill a deep pipeline, nor
// ever let it drain.
struct Phase {
  std::uint64_t messages_left = 0;
  unsigned offer_percent = 100;
  unsigned take_percent = 100;
  unsigned decrypt_percent = 0;
  unsigned new_key_percent = 0;
  unsigned illegal_percent = 0;
  unsigned withdraw_percent = 0;
  std::size_t ids = 1;
  unsigned skip_percent = 0;  // how often the ids do not take turns
};

class Traffic {
 public:
  Traffic(Core& core, const Design& design, std::uint64_t seed, TrafficCounts& counts)
      : design_(design),
        traits_(design.traits()),
        random_(seed),
        driver_(core),
        missteps_(core, design, seed),
        scoreboard_(design),
        states_(core, design),
        counts_(counts) {
    if (design.own) driver_.allow_asynchronous_clear();
  }

  [[nodiscard]] std::vector<VisitedState> visited() const { return states_.visited(); }

  void step() {
    if (traits_.keyed && !keyed_ && !driver_.key_pending() && chance(25)) send_key();
    if (wants_key_ && !any_message_pending()) send_key();
    const std::size_t id = phase_.ids > 1 ? random_() % phase_.ids : 0;
    if (!driver_.message_pending(id) && may_send_message()) send_message(id);

    Pace pace{.offer = chance(phase_.offer_percent), .take_output = chance(phase_.take_percent)};
    if (phase_.ids > 1 && chance(phase_.skip_percent)) pace.ids_skipped = random_() % phase_.ids;
    pace.withdraw = phase_.withdraw_percent != 0 && chance(phase_.withdraw_percent);
    if (clear_at_ == driver_.cycle()) {
      pace.reset = chance(50) || !driver_.can_wipe();
      pace.wipe = !pace.reset;
    }
    const Disturbances missing = states_.visit(activity());
    if (missing != 0 && counts_.cases >= cases_before_aiming) aim(missing, pace);
    driver_.scramble_idle_lines(random_);

    const std::uint64_t cycle = driver_.cycle();
    const bool busy = scoreboard_.in_flight() > 0;
    counts_.cycles = cycle;
    const Transfers transfers = driver_.step(pace);
    scoreboard_.observe(transfers, cycle);
    states_.record(disturbances_in(pace, transfers));
    if (transfers.key) has_key_ = true;
    if (transfers.cleared) keyed_ = has_key_ = wants_key_ = false;
    if (transfers.result) last_result_at_ = cycle;
    if (cycle - last_result_at_ > most_cycles_without_result) {
      const std::string rule =
          "the core hangs: no result in " + counted(most_cycles_without_result, "clock");
      throw DifferenceFound({cycle, rule, "out_valid_o", "protocol", "1", "0"});
    }
    count(pace, transfers, busy);
  }

 private:
  bool chance(unsigned percent) { return percent == 100 || random_() % 100 < percent; }

  [[nodiscard]] bool any_message_pending() const {
    for (std::size_t id = 0; id < traits_.ids; ++id) {
      if (driver_.message_pending(id)) return true;
    }
    return false;
  }

  [[nodiscard]] Activity activity() const {
    if (driver_.result_is_part_way()) return Activity::giving_result;
    if (driver_.message_is_part_way()) return Activity::taking_input;
    if (driver_.key_is_part_way()) return Activity::taking_key;
    if (scoreboard_.in_flight() > 0) return Activity::working;
    return traits_.keyed && !has_key_ ? Activity::without_key : Activity::idle;
  }

  // A clear would hide whatever came with it, so each has a clock of its own.
  void aim(Disturbances missing, Pace& pace) {
    if (pace.reset || pace.wipe) return;
    pace.reset = (missing & disturbance::reset) != 0;
    pace.wipe = !pace.reset && (missing & disturbance::wipe) != 0;
    if ((missing & disturbance::stall) != 0) pace.take_output = false;
    if ((missing & disturbance::key) == 0) return;
    pace.offer = true;
    pace.withdraw = false;
    const bool may_send = traits_.takes_key_at_any_time || !any_message_pending();
    if (may_send && !driver_.key_pending()) send_key();
  }

  static Disturbances disturbances_in(const Pace& pace, const Transfers& transfers) {
    if (pace.reset) return disturbance::reset;
    if (pace.wipe) return disturbance::wipe;
    return (pace.take_output ? 0 : disturbance::stall) |
           (transfers.key_offered ? disturbance::key : 0);
  }

  // Only ours have promised to cope.
  [[nodiscard]] bool may_break_rules() const {
    return !design_.own && counts_.cases >= cases_before_aiming;
  }

  [[nodiscard]] bool may_send_message() const {
    if (traits_.keyed && !has_key_ && !traits_.holds_blocks_for_key) return false;
    return traits_.takes_key_at_any_time || (!wants_key_ && !driver_.key_pending());
  }

  template <std::size_t Count>
  unsigned pick(const std::array<unsigned, Count>& choices) {
    return choices[random_() % Count];
  }

  // Spread evenly over the powers of two, so that short and long are both common.
  std::uint64_t up_to(std::uint64_t most) {
    const std::uint64_t shift = random_() % std::bit_width(most);
    return 1 + random_() % (most >> shift);
  }

  void start_phase() {
    phase_ = {.messages_left = up_to(8 + 4 * traits_.blocks_in_flight),
              .offer_percent = pick(std::array{100U, 100U, 100U, 60U, 20U, 3U}),
              .take_percent = pick(std::array{100U, 100U, 100U, 70U, 30U, 8U}),
              .decrypt_percent = traits_.decrypts ? pick(std::array{0U, 100U, 50U}) : 0,
              .new_key_percent = pick(std::array{0U, 0U, 3U, 30U})};
    if (traits_.slow_keys && chance(85)) phase_.new_key_percent = 0;
    if (traits_.ids > 1) {
      phase_.ids = chance(75) ? traits_.ids : 1 + random_() % traits_.ids;
      phase_.skip_percent = pick(std::array{0U, 0U, 10U, 100U});
    }
    if (may_break_rules()) {
      phase_.illegal_percent = pick(std::array{0U, 0U, 5U, 30U});
      phase_.withdraw_percent = pick(std::array{0U, 0U, 0U, 15U});
    }
    // Some clears fall in a block's first clocks, and some as late as its last, however slow.
    if (clear_at_ < driver_.cycle() && chance(traits_.slow_keys ? 4 : 15)) {
      const std::uint64_t cycles_per_case = driver_.cycle() / (scoreboard_.checked() + 1);
      clear_at_ = driver_.cycle() + up_to(std::max<std::uint64_t>(1024, 4 * cycles_per_case));
    }
  }

  void send_key() {
    KeyMaterial key{design_.random_key(random_)};
    if (traits_.keys_of_any_bit_length && !key.bytes.empty()) {
      key.bits = 8 * key.bytes.size() - random_() % 8;
    }
    const auto misstep = may_break_rules() && chance(15) ? missteps_.spoil(key) : std::nullopt;
    key_is_illegal_ = misstep.has_value();
    driver_.send_key(std::move(key.bytes), key.bits, misstep);
    keyed_ = true;
    wants_key_ = false;
    key_offered_ = false;
  }

  // After a clear this comes before the key, and our cores must make it wait.
  void send_message(std::size_t id) {
    if (phase_.messages_left == 0) start_phase();
    --phase_.messages_left;
    Message message = design_.random_message(random_);
    message.decrypt = chance(phase_.decrypt_percent);
    message.id = static_cast<std::uint8_t>(id);
    const bool is_spoilt = phase_.illegal_percent != 0 && chance(phase_.illegal_percent);
    const auto misstep = is_spoilt ? missteps_.spoil(message) : std::nullopt;
    driver_.send(std::move(message), misstep);

    // Under an illegal key every result is an error, so it does not stay for long.
    const unsigned new_key_percent = key_is_illegal_ ? 40 : phase_.new_key_percent;
    if (traits_.keyed && !driver_.key_pending() && chance(new_key_percent)) {
      wants_key_ = true;
      if (traits_.takes_key_at_any_time) send_key();
    }
    offered_at_once_ = true;
    offered_ = false;
  }

  void count(const Pace& pace, const Transfers& transfers, bool was_busy) {
    if (pace.offer && !key_offered_) {
      key_offered_ = true;
      if (was_busy) ++counts_.key_changes_in_flight;
    }
    offered_ = offered_ || pace.offer;
    if (!offered_) {
      offered_at_once_ = false;
      ++counts_.input_gaps;
    }
    if (transfers.message && offered_at_once_) ++counts_.back_to_back_blocks;
    if (transfers.message && transfers.message->decrypt && traits_.decrypts) ++counts_.decryptions;
    if (transfers.key_is_illegal) ++counts_.illegal_keys;
    if (transfers.message_is_illegal) ++counts_.illegal_messages;
    if (transfers.withdrawn) ++counts_.withdrawn_beats;
    if (transfers.stalled) ++counts_.output_stalls;
    if (pace.reset && was_busy) ++counts_.resets_in_flight;
    if (pace.wipe && was_busy) ++counts_.wipes_in_flight;
    counts_.cases = scoreboard_.checked();
  }

  const Design& design_;
  CoreTraits traits_;
  Random random_;
  Driver driver_;
  Missteps missteps_;
  Scoreboard scoreboard_;
  StateCoverage states_;
  TrafficCounts& counts_;

  Phase phase_;
  std::uint64_t clear_at_ = 0;
  bool keyed_ = false;    // a key has been sent since the last clear
  bool has_key_ = false;  // and taken
  bool wants_key_ = false;
  bool key_is_illegal_ = false;
  std::uint64_t last_result_at_ = 0;
  bool key_offered_ = true;
  bool offered_ = false;
  bool offered_at_once_ = false;
};

}  // namespace

std::vector<VisitedState> run_random_traffic(Core& core, const Design& design, std::uint64_t cases,
                                             std::uint64_t seed, TrafficCounts& counts) {
  counts = {};
  Traffic traffic(core, design, seed, counts);
  while (counts.cases < cases) traffic.step();
  return traffic.visited();
}

}  // namespace roundfold
