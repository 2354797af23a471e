#include "models/cycle/serpent_control.hpp"

namespace roundfold::serpent {
namespace {

class Loop final : public Control {
 public:
  explicit Loop(const CoreShape& shape)
      : shape_(shape),
        last_tick_(rounds / shape.steps_per_stage()),
        last_holder_(shape.stages == 1 ? 0 : shape.stages),
        subkey_q_(shape.stages == 1 ? shape.unroll : shape.unroll + 1),
        live_(shape),
        stored_(shape) {}

  void probe(const ProbeScope& core) const override {
    const ProbeScope scope = core.inside("g_loop.u_loop");
    scope.add("tick_q", now_.tick_q);
    scope.add("running_q", now_.running_q);
    scope.add("waiting_q", now_.waiting_q);
    scope.add("open_q", now_.open_q);
    scope.add("decrypt_q", now_.decrypt_q);
    scope.add("turning_q", now_.turning_q);
    scope.add("due_q", now_.due_q, bytes_for(last_holder_ + 1));
    if (shape_.stored_keys) {
      stored_.probe(scope.inside("g_stored.u_keys"));
    } else {
      live_.probe(scope.inside("g_live.u_keys"));
    }
    for (std::size_t s = 0; s < subkey_q_.size(); ++s) {
      scope.inside(indexed("g_step", s)).add("g_hold.subkey_q", subkey_q_[s]);
    }
  }

  void clock(const ControlWires& wires) override {
    const bool move = wires.advance && (now_.running_q || (now_.waiting_q && wires.offered));
    const Fetch fetch{move, now_.decrypt_q, now_.turning_q, now_.tick_q};

    if (shape_.stages == 1 ? move : wires.advance) hold_last_fetch(fetch);
    if (wires.key.clear) std::ranges::fill(subkey_q_, Block{});

    if (wires.key.clear || wires.key.load) {
      now_ = {.tick_q = shape_.stored_keys ? std::uint8_t{0} : new_key_tick,
              .running_q = !shape_.stored_keys && !wires.key.clear};
    } else if (move) {
      now_ = after_tick(now_.waiting_q && wrong_direction(wires));
    } else if (shape_.stored_keys && stored_.done()) {
      now_.running_q = true;
    }

    if (shape_.stored_keys) {
      stored_.clock(wires.key, fetch);
    } else {
      live_.clock(wires.key, fetch);
    }
  }

  [[nodiscard]] bool erasing() const override { return shape_.stored_keys && stored_.erasing(); }

  [[nodiscard]] bool takes_key(const ControlWires& /*wires*/) const override {
    return !now_.running_q && !(shape_.stored_keys && stored_.busy());
  }

  [[nodiscard]] bool admits(const ControlWires& wires) const override {
    return now_.open_q && !wrong_direction(wires);
  }

  [[nodiscard]] bool entry_decrypts(const ControlWires& /*wires*/) const override {
    return now_.decrypt_q;
  }

  [[nodiscard]] const Block& subkey(std::size_t step, bool /*decrypt*/) const override {
    return subkey_q_[step < subkey_q_.size() ? step : 0];
  }

 private:
  static constexpr std::uint8_t first_slot_tick = 2;
  static constexpr std::uint8_t new_key_tick = 63;

  struct Registers {
    std::uint8_t tick_q = 0;
    bool running_q = false;
    bool waiting_q = false;
    bool open_q = false;
    bool decrypt_q = false;
    bool turning_q = false;
    std::uint32_t due_q = 0;
  };

  [[nodiscard]] bool wrong_direction(const ControlWires& wires) const {
    return wires.offered && wires.offered_decrypt != now_.decrypt_q;
  }

  [[nodiscard]] Registers after_tick(bool turn) const {
    if (turn && shape_.stored_keys) return {.running_q = true, .decrypt_q = !now_.decrypt_q};

    const std::size_t tick = now_.tick_q;
    const bool opening = tick + 1 == first_slot_tick;
    const bool last_slot = tick + 1 == first_slot_tick + shape_.stages;
    const std::size_t holder = tick == last_tick_ ? last_holder_ : tick % shape_.stages;
    return {.tick_q = static_cast<std::uint8_t>(tick >= last_tick_ ? 0 : tick + 1),
            .running_q = !opening,
            .waiting_q = opening,
            .open_q = opening || (now_.open_q && !turn && !last_slot),
            .decrypt_q = now_.decrypt_q != (now_.turning_q && tick == 0),
            .turning_q = turn || (now_.turning_q && tick != 0),
            .due_q = tick == new_key_tick ? 0 : 1U << holder};
  }

  void hold_last_fetch(const Fetch& fetch) {
    for (std::size_t s = 0; s < subkey_q_.size(); ++s) {
      if ((now_.due_q >> (s / shape_.steps_per_stage()) & 1) == 0) continue;
      subkey_q_[s] = shape_.stored_keys ? stored_.subkey(s, fetch) : live_.subkey(s, fetch);
    }
  }

  CoreShape shape_;
  std::size_t last_tick_;
  std::size_t last_holder_;
  Registers now_;
  std::vector<Block> subkey_q_;
  LiveKeys live_;
  StoredKeys stored_;
};

class Pipeline final : public Control {
 public:
  explicit Pipeline(const CoreShape& shape)
      : stored_(shape.stored_keys), must_drain_(shape.stored_keys || shape.both_directions) {}

  void probe(const ProbeScope& core) const override {
    const ProbeScope scope = core.inside("g_pipeline.u_pipeline");
    scope.add("keyed_q", now_.keyed_q);
    scope.add("busy_q", now_.busy_q);
    scope.add("empty_q", now_.empty_q);
    if (stored_) {
      expander_.probe(scope.inside("g_stored.u_expander"));
      scope.add("g_stored.subkeys_q", subkeys_q_);
    } else {
      wave_.probe(scope.inside("g_live.u_keys"));
    }
  }

  void clock(const ControlWires& wires) override {
    const bool done =
        stored_ ? expander_.last() : wires.advance && wave_.front_is_at(must_drain_ ? rounds : 0);
    const Registers next{.keyed_q = now_.keyed_q || wires.key.load,
                         .busy_q = now_.busy_q ? !done : wires.key.load,
                         .empty_q = !wires.occupied && !wires.accept};
    now_ = wires.key.clear ? Registers{} : next;

    if (!stored_) {
      wave_.clock(wires.key, wires.advance);
      return;
    }
    if (wires.key.clear) {
      subkeys_q_ = {};
    } else if (expander_.valid()) {
      std::shift_left(subkeys_q_.begin(), subkeys_q_.end(), 1);
      subkeys_q_.back() = expander_.subkey();
    }
    expander_.clock(wires.key);
  }

  [[nodiscard]] bool takes_key(const ControlWires& wires) const override {
    return wires.advance && !now_.busy_q && (now_.empty_q || !must_drain_);
  }

  [[nodiscard]] bool admits(const ControlWires& /*wires*/) const override {
    return now_.keyed_q && !now_.busy_q;
  }

  [[nodiscard]] bool entry_decrypts(const ControlWires& wires) const override {
    return wires.offered && wires.offered_decrypt;
  }

  [[nodiscard]] const Block& subkey(std::size_t step, bool decrypt) const override {
    return (stored_ ? subkeys_q_ : wave_.subkeys())[decrypt ? rounds - step : step];
  }

 private:
  struct Registers {
    bool keyed_q = false;
    bool busy_q = false;
    bool empty_q = true;
  };

  bool stored_;
  bool must_drain_;
  Registers now_;
  KeyWave wave_;
  Expander expander_;
  Subkeys subkeys_q_{};
};

}  // namespace

std::unique_ptr<Control> make_control(const CoreShape& shape) {
  if (shape.looped()) return std::make_unique<Loop>(shape);
  return std::make_unique<Pipeline>(shape);
}

}  // namespace roundfold::serpent
