// The models of rf_serpent_folded_keys and rf_serpent_folded_core. Word is as wide as the ports.
#include <algorithm>
#include <optional>

#include "models/cycle/serpent.hpp"
#include "models/cycle/serpent_parts.hpp"

namespace roundfold::serpent {
namespace {

template <typename Word>
class FoldedKeys {
 public:
  struct Wires {
    bool clear = false;
    bool load = false;
    bool last = false;
    bool beat_is_full = false;
    Word padded = 0;
    bool ready = false;
  };

  void probe(const ProbeScope& scope, const bool& ram_known) const {
    scope.add("phase_q", place_.phase_q);
    scope.add("place_q", place_.place_q, bytes_for(place_bits));
    scope.add("mark_due_q", mark_due_q_);
    scope.add("tick_q", work_.tick_q);
    scope.add("lead_in_q", work_.lead_in_q);
    scope.once(ram_known).add("read_q", read_q_);
    scope.add("sum_q", work_.sum_q);
    scope.add("carry_q", work_.carry_q, bytes_for(carry_bits));
    scope.once(ram_known).add("words_q", words_q_);
  }

  [[nodiscard]] bool takes_key() const { return place_.phase_q == Phase::loading; }
  [[nodiscard]] bool valid() const { return summed() && !work_.lead_in_q; }
  [[nodiscard]] Word prekey() const {
    return static_cast<Word>(sum() << carry_bits | work_.carry_q);
  }

  void clock(const Wires& wires) {
    const bool expanding = place_.phase_q == Phase::expanding;
    const bool restart = wires.clear || (expanding && word() == 4 * (rounds + 1));
    const std::optional<Word> write = written(wires);
    const Work work = restart || !expanding ? Work{} : next_work(wires.ready);
    const Place place = restart ? Place{} : next_place(wires, write.has_value());

    if (write) {
      words_q_[place_.place_q % words_q_.size()] = *write;
    } else if (!summed()) {
      read_q_ = words_q_[(word() + 16 - taps[work_.tick_q]) % 16 * beats + tap_beat()];
    }
    mark_due_q_ = wires.load && wires.beat_is_full;
    work_ = work;
    place_ = place;
  }

 private:
  static constexpr std::uint32_t width = 8 * sizeof(Word);
  static constexpr std::uint32_t beats = 32 / width;  // in a word
  static constexpr std::uint32_t place_bits = std::bit_width(256 * beats - 1);
  static constexpr std::uint32_t carry_bits = 11 % width;
  static constexpr std::array<std::uint32_t, 4> taps{8, 5, 3, 1};

  enum class Phase : std::uint8_t { wiping, loading, padding, expanding };

  struct Place {
    Phase phase_q = Phase::wiping;
    std::uint32_t place_q = (256 - 24) * beats;
  };

  struct Work {
    std::uint8_t tick_q = 0;
    bool lead_in_q = true;
    Word sum_q = 0;
    std::uint32_t carry_q = 0;
  };

  [[nodiscard]] std::uint32_t word() const { return place_.place_q / beats; }
  [[nodiscard]] bool key_is_full() const { return word() == 0; }
  [[nodiscard]] bool summed() const { return work_.tick_q == taps.size(); }
  [[nodiscard]] std::uint32_t sum() const { return work_.sum_q ^ read_q_; }

  [[nodiscard]] std::uint32_t tap_beat() const {
    return (place_.place_q - 11 / width - (work_.lead_in_q ? 1 : 0)) % beats;
  }

  [[nodiscard]] std::optional<Word> written(const Wires& wires) const {
    const Phase phase = place_.phase_q;
    if (phase == Phase::wiping) return 0;
    if (wires.load && !key_is_full()) return wires.padded;
    if (phase == Phase::padding && !key_is_full()) return mark_due_q_ ? 1 : 0;
    if (valid() && wires.ready) return prekey();
    return std::nullopt;
  }

  [[nodiscard]] Place next_place(const Wires& wires, bool write) const {
    Place next = place_;
    if (write) next.place_q = low_bits(place_.place_q + 1, place_bits);
    const bool at_key = next.place_q == (256 - 8) * beats;
    if (place_.phase_q == Phase::wiping && at_key) next.phase_q = Phase::loading;
    if (wires.load && wires.last) next.phase_q = Phase::padding;
    if (place_.phase_q == Phase::padding && key_is_full()) next.phase_q = Phase::expanding;
    return next;
  }

  [[nodiscard]] Work next_work(bool ready) const {
    Work next = work_;
    if (!summed()) {
      const std::uint32_t constant = (golden_ratio ^ word()) >> (width * tap_beat());
      next.sum_q = static_cast<Word>(work_.tick_q == 0 ? constant : sum());
      ++next.tick_q;
    } else if (work_.lead_in_q || ready) {
      next.tick_q = 0;
      next.lead_in_q = !work_.lead_in_q && (place_.place_q + 1) % beats == 0;
      next.carry_q = sum() >> (width - carry_bits);
    }
    return next;
  }

  Place place_;
  Work work_;
  bool mark_due_q_ = false;
  std::array<Word, 16 * beats> words_q_{};
  Word read_q_ = 0;
};

template <typename Word>
class FoldedModel final : public Core {
 public:
  explicit FoldedModel(bool both_directions) : both_directions_(both_directions) {}

  [[nodiscard]] PortWidths ports() const override { return serpent_ports(width, width); }

  [[nodiscard]] std::vector<Probe> probes() const override {
    std::vector<Probe> list;
    const ProbeScope core{&list, "g_legal.u_core.", [this] { return describe_work(); }};
    keys_.probe(core.inside("u_keys"), ram_known_);
    core.add("mode_q", now_.mode_q);
    core.add("phase_q", now_.phase_q);
    core.add("shifts_q", now_.shifts_q);
    core.add("subkey_q", now_.subkey_q);
    core.add("decrypt_q", now_.decrypt_q);
    core.add("linear_q", now_.linear_q);
    core.add("rest_q", now_.rest_q, bytes_for(width - columns));
    core.add("state_q", now_.state_q);
    core.once(ram_known_).add("subkeys_q", subkeys_q_);
    core.once(ram_known_).add("fetched_q", fetched_q_);
    return list;
  }

  void settle(const Inputs& inputs) override {
    const bool clear = !inputs.rst_n || inputs.wipe;
    const bool at_beat = now_.shifts_q % 4 == 0;
    const bool wants_beat = now_.phase_q == Phase::filling && at_beat;
    const bool idle = wants_beat && now_.shifts_q == 0;

    outputs_.key_ready = !clear && idle && !wiping() && keys_.takes_key();
    outputs_.in_ready = !clear && ciphering() && wants_beat && !(idle && inputs.key_valid);
    outputs_.out_valid = now_.phase_q == Phase::draining && at_beat;
    outputs_.out_data[0] = outputs_.out_valid ? low_bits(now_.state_q[0], width) : 0;
    outputs_.out_last = now_.shifts_q / 4 == pass_shifts - 1;

    key_wires_ = {.clear = clear,
                  .load = inputs.key_valid && outputs_.key_ready,
                  .last = inputs.key_last,
                  .beat_is_full = inputs.key_bits >= width,
                  .ready = wants_beat};
    if (key_wires_.load) {
      const std::size_t count = (inputs.key_last ? inputs.key_bits : width) / 8;
      key_wires_.padded = static_cast<Word>(padded(inputs.key_data, count)[0]);
    }

    const bool accept = inputs.in_valid && outputs_.in_ready;
    const bool beat_passes =
        accept || (keys_.valid() && wants_beat) || (outputs_.out_valid && inputs.out_ready);
    const Word arriving = ciphering() ? static_cast<Word>(inputs.in_data[0]) : keys_.prekey();

    next_ = now_;
    next_.linear_q = false;
    if (idle && wiping()) next_.mode_q = Mode::keyless;
    if (key_wires_.load) next_.mode_q = Mode::expanding;
    if (both_directions_ && idle && accept && inputs.in_decrypt) {
      next_.decrypt_q = true;
      next_.subkey_q = rounds;
    }
    if (now_.phase_q == Phase::between) {
      start_pass();
    } else if (now_.phase_q == Phase::passing) {
      shift_through_sbox();
    } else if (!at_beat || beat_passes) {
      shift_chain(at_beat ? arriving : now_.rest_q);
    }
  }

  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }

  void clock() override {
    const std::size_t first = now_.subkey_q * pass_shifts;
    if (now_.phase_q != Phase::passing) {
      fetched_q_ = subkeys_q_[first];
    } else if (ciphering()) {
      fetched_q_ = subkeys_q_[first + (now_.shifts_q + 1) % pass_shifts];
    } else {
      subkeys_q_[first + now_.shifts_q] = top_columns(next_.state_q);
    }
    keys_.clock(key_wires_);
    now_ = key_wires_.clear ? Registers{} : next_;
    ram_known_ = !wiping();
  }

 private:
  static constexpr std::size_t width = 8 * sizeof(Word);
  static constexpr std::size_t columns = width / 4;
  static constexpr std::size_t pass_shifts = 32 / columns;

  enum class Mode : std::uint8_t { wiping, keyless, expanding, keyed };
  enum class Phase : std::uint8_t { between, passing, filling, draining };

  struct Registers {
    Mode mode_q = Mode::wiping;
    Phase phase_q = Phase::between;
    std::uint8_t shifts_q = 0;
    std::uint8_t subkey_q = 0;
    bool decrypt_q = false;
    bool linear_q = false;
    std::uint32_t rest_q = 0;
    Block state_q{};
  };

  [[nodiscard]] bool wiping() const { return now_.mode_q == Mode::wiping; }
  [[nodiscard]] bool ciphering() const { return now_.mode_q == Mode::keyed; }

  [[nodiscard]] std::string describe_work() const {
    if (!ciphering() && now_.mode_q != Mode::expanding) return "before a key";
    return (ciphering() ? "using subkey " : "making subkey ") + std::to_string(now_.subkey_q);
  }

  // What a pass has just shifted in, packed as the RAM holds it.
  static Word top_columns(const Block& words) {
    std::uint32_t packed = 0;
    for (std::size_t j = 0; j < 4; ++j) packed |= words[j] >> (32 - columns) << (columns * j);
    return static_cast<Word>(packed);
  }

  void start_pass() {
    next_.phase_q = Phase::passing;
    if (!now_.linear_q) return;
    next_.state_q = now_.decrypt_q ? inverse_linear(now_.state_q) : linear(now_.state_q);
  }

  // Only the low columns mean anything.
  [[nodiscard]] Block passed() const {
    const Block& state = now_.state_q;
    const std::size_t number = now_.subkey_q;
    if (wiping()) return state;
    if (!ciphering()) return subkey_from_prekeys(state, number);

    Block subkey{};
    for (std::size_t j = 0; j < 4; ++j) subkey[j] = fetched_q_ >> (columns * j);
    if (number == rounds) return mix_key(state, subkey);
    return now_.decrypt_q ? mix_key(inverse_substitute(state, number), subkey)
                          : substitute(mix_key(state, subkey), number);
  }

  void shift_through_sbox() {
    next_.state_q = shift_columns(now_.state_q, passed(), columns);
    if (++next_.shifts_q < pass_shifts) return;

    next_.shifts_q = 0;
    if (now_.subkey_q == (now_.decrypt_q ? 0 : rounds)) {
      if (!wiping()) next_.mode_q = Mode::keyed;
      next_.phase_q = ciphering() ? Phase::draining : Phase::filling;
      next_.subkey_q = 0;
      next_.decrypt_q = false;
    } else {
      next_.phase_q = now_.mode_q == Mode::expanding ? Phase::filling : Phase::between;
      next_.subkey_q = static_cast<std::uint8_t>(now_.subkey_q + (now_.decrypt_q ? -1 : 1));
      next_.linear_q = ciphering() && std::max(now_.subkey_q, next_.subkey_q) < rounds;
    }
  }

  void shift_chain(std::uint32_t beat) {
    const Block& state = now_.state_q;
    const bool filling = now_.phase_q == Phase::filling;
    next_.state_q = shift_columns(state, {state[1], state[2], state[3], beat}, columns);
    if (filling) next_.rest_q = beat >> columns;
    if (++next_.shifts_q < 4 * pass_shifts) return;

    next_.shifts_q = 0;
    next_.phase_q = filling ? Phase::between : Phase::filling;
  }

  bool both_directions_;
  FoldedKeys<Word> keys_;
  Registers now_;
  std::array<Word, (rounds + 1) * pass_shifts> subkeys_q_{};
  Word fetched_q_ = 0;
  bool ram_known_ = false;

  // Wires, as of the last settle.
  Registers next_;
  typename FoldedKeys<Word>::Wires key_wires_;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Core> make_folded_model(const CoreShape& shape) {
  if (shape.width == 8) return std::make_unique<FoldedModel<std::uint8_t>>(shape.both_directions);
  if (shape.width == 16) return std::make_unique<FoldedModel<std::uint16_t>>(shape.both_directions);
  return std::make_unique<FoldedModel<std::uint32_t>>(shape.both_directions);
}

}  // namespace roundfold::serpent
