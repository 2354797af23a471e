// The model of rf_serpent_folded_core. Word is as wide as the ports.
#include <algorithm>

#include "models/cycle/serpent.hpp"
#include "models/cycle/serpent_folded_keys.hpp"

namespace roundfold::serpent {
namespace {

template <typename Word>
class FoldedModel final : public Core {
 public:
  explicit FoldedModel(const CoreShape& shape)
      : both_directions_(shape.both_directions), stored_(shape.stored_keys), now_(cleared()) {}

  [[nodiscard]] PortWidths ports() const override { return serpent_ports(width, width); }

  [[nodiscard]] std::vector<Probe> probes() const override {
    std::vector<Probe> list;
    const ProbeScope core{&list, "g_legal.u_core.", [this] { return describe_work(); }};
    if (stored_) {
      keys_.probe(core.inside("g_stored.u_keys"), ram_known_);
    } else {
      window_.probe(core.inside("g_live.u_keys"));
    }
    core.add("mode_q", now_.mode_q);
    core.add("phase_q", now_.phase_q);
    core.add("shifts_q", now_.shifts_q);
    core.add("subkey_q", now_.subkey_q);
    core.add("decrypt_q", now_.decrypt_q);
    core.add("linear_q", now_.linear_q);
    core.add("bad_key_q", now_.bad_key_q);
    core.add("bad_block_q", now_.bad_block_q);
    core.add("rest_q", now_.rest_q, bytes_for(width - columns));
    core.add("state_q", now_.state_q);
    if (stored_) {
      core.once(ram_known_).add("g_stored.subkeys_q", subkeys_q_);
      core.once(ram_known_).add("g_stored.fetched_q", fetched_q_);
    }
    return list;
  }

  void settle(const Inputs& inputs) override {
    const bool clear = !inputs.rst_n || inputs.wipe;
    const bool at_beat = now_.shifts_q % 4 == 0;
    const bool wants_beat = now_.phase_q == Phase::filling && at_beat;
    const bool idle = wants_beat && now_.shifts_q == 0;
    const bool subkey_ready = stored_ || window_.ready(now_.subkey_q);
    const bool takes_key = stored_ ? keys_.takes_key() : subkey_ready;

    outputs_.key_ready = !clear && idle && !wiping() && takes_key;
    outputs_.in_ready = !clear && ciphering() && wants_beat && !(idle && inputs.key_valid);
    outputs_.out_valid = now_.phase_q == Phase::draining && at_beat;
    outputs_.out_error = outputs_.out_valid && (now_.bad_key_q || now_.bad_block_q);
    const bool shows_result = outputs_.out_valid && !outputs_.out_error;
    outputs_.out_data[0] = shows_result ? low_bits(now_.state_q[0], width) : 0;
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
    if (key_wires_.load) take_key_beat(inputs);
    if (idle && inputs.in_valid) next_.bad_block_q = inputs.in_decrypt && !both_directions_;
    if (window_.loaded()) next_.mode_q = Mode::keyed;
    if (both_directions_ && idle && accept && inputs.in_decrypt) {
      next_.decrypt_q = true;
      next_.subkey_q = rounds;
    }
    if (now_.phase_q == Phase::between) {
      between_passes(subkey_ready);
    } else if (now_.phase_q == Phase::passing) {
      shift_through_sbox();
    } else if (!at_beat || beat_passes) {
      shift_chain(at_beat ? arriving : now_.rest_q);
    }
  }

  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }

  void clock() override {
    const bool passing = now_.phase_q == Phase::passing;
    const std::size_t next_shift = passing ? (now_.shifts_q + 1) % pass_shifts : 0;
    if (stored_) {
      const std::size_t first = now_.subkey_q * pass_shifts;
      if (passing && !ciphering()) {
        subkeys_q_[first + now_.shifts_q] = packed_columns<Word>(passed());
      } else {
        fetched_q_ = subkeys_q_[first + next_shift];
      }
      keys_.clock(key_wires_);
    } else {
      window_.clock(key_wires_, now_.subkey_q, next_shift);
    }
    now_ = key_wires_.clear ? cleared() : next_;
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
    bool bad_key_q = false;
    bool bad_block_q = false;
    std::uint32_t rest_q = 0;
    Block state_q{};
  };

  [[nodiscard]] Registers cleared() const {
    return stored_ ? Registers{} : Registers{.mode_q = Mode::keyless, .phase_q = Phase::filling};
  }

  [[nodiscard]] bool wiping() const { return now_.mode_q == Mode::wiping; }
  [[nodiscard]] bool ciphering() const { return now_.mode_q == Mode::keyed; }

  [[nodiscard]] std::string describe_work() const {
    if (!ciphering() && now_.mode_q != Mode::expanding) return "before a key";
    return (ciphering() ? "using subkey " : "making subkey ") + std::to_string(now_.subkey_q);
  }

  void take_key_beat(const Inputs& inputs) {
    const bool is_first = now_.mode_q != Mode::expanding;
    const bool is_surplus = stored_ ? keys_.key_is_full() : window_.key_is_full();
    next_.mode_q = Mode::expanding;
    next_.bad_key_q = (now_.bad_key_q && !is_first) || is_surplus ||
                      !is_legal_key_length(width, inputs.key_last, inputs.key_bits);
  }

  void between_passes(bool subkey_ready) {
    if (subkey_ready) next_.phase_q = Phase::passing;
    if (!now_.linear_q) return;
    next_.state_q = now_.decrypt_q ? inverse_linear(now_.state_q) : linear(now_.state_q);
  }

  // Only the low columns mean anything.
  [[nodiscard]] Block passed() const {
    const Block& state = now_.state_q;
    const std::size_t number = now_.subkey_q;
    if (wiping()) return state;
    if (!ciphering()) return subkey_from_prekeys(state, number);

    const Word fetched = stored_ ? fetched_q_ : window_.columns();
    Block subkey{};
    for (std::size_t j = 0; j < 4; ++j) subkey[j] = fetched >> (columns * j);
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
  bool stored_;
  FoldedKeys<Word> keys_;
  FoldedWindow<Word> window_;
  Registers now_;
  std::array<Word, (rounds + 1) * pass_shifts> subkeys_q_{};
  Word fetched_q_ = 0;
  bool ram_known_ = false;

  // Wires, as of the last settle.
  Registers next_;
  FoldedKeyWires<Word> key_wires_;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Core> make_folded_model(const CoreShape& shape) {
  if (shape.width == 8) return std::make_unique<FoldedModel<std::uint8_t>>(shape);
  if (shape.width == 16) return std::make_unique<FoldedModel<std::uint16_t>>(shape);
  return std::make_unique<FoldedModel<std::uint32_t>>(shape);
}

}  // namespace roundfold::serpent
