#include "models/cycle/threefish.hpp"

#include <algorithm>

#include "models/cycle/core_ports.hpp"
#include "models/cycle/threefish_steps.hpp"
#include "models/reference/threefish.hpp"

namespace roundfold::threefish {
namespace {

template <std::size_t Words>
Block<Words> low_words(const Beat& beat) {
  Block<Words> words{};
  std::copy_n(beat.begin(), Words, words.begin());
  return words;
}

template <std::size_t Words>
void copy_words(const Block<Words>& from, Block<Words>& to) {
  for (std::size_t i = 0; i < Words; ++i) to[i] = from[i];
}

template <std::size_t Words>
Block<Words> slide(const Block<Words>& words, std::uint64_t parity, std::size_t distance,
                   bool backward) {
  constexpr std::size_t period = Words + 1;
  if (distance == 0) return words;
  return window(words, parity, backward ? period - distance % period : distance);
}

template <std::size_t Words>
class CycleModel final : public Core {
 public:
  explicit CycleModel(const CoreShape& shape)
      : shape_(shape),
        last_lap_(shape.looped() ? rounds / shape.unroll : 0),
        steps_(shape.steps() + 1) {
    for (std::size_t s = 0; s < steps_.size(); ++s) steps_[s].registered = shape.registered(s);
  }

  [[nodiscard]] PortWidths ports() const override {
    constexpr std::size_t block = 64 * Words;
    return core_ports(block, block, block, {{"in_tweak_i", 128}, {"in_decrypt_i", 1}});
  }

  [[nodiscard]] std::vector<Probe> probes() const override {
    std::vector<Probe> list;
    const auto add = [&](const std::string& name, const auto& value,
                         std::function<std::string()> context = {}) {
      list.push_back({"g_legal.u_core." + name, &value, sizeof value, std::move(context)});
    };
    add("keyed_q", control_.keyed_q);
    if (shape_.looped()) {
      add("g_loop.u_loop.lap_q", control_.lap_q);
      add("g_loop.u_loop.slot_q", control_.slot_q);
      add("g_loop.u_loop.decrypt_q", control_.decrypt_q);
    }
    add(shape_.looped() ? "g_loop.u_loop.key_q" : "g_pipeline.key_q", control_.key_q);

    const auto scope = [](std::size_t s) {
      return "u_datapath.g_step[" + std::to_string(s) + "].";
    };
    for (std::size_t s = 0; s < steps_.size(); ++s) {
      if (!steps_[s].registered) continue;
      const Slot& slot = steps_[s].slot;
      const std::string prefix = scope(s) + "g_register.";
      add(prefix + "valid_q", slot.valid);
      add(prefix + "decrypt_q", slot.decrypt);
      add(prefix + "refused_q", slot.refused);
      add(prefix + "tail_q", slot.tail);
      add(prefix + "lap_q", slot.lap);
      add(prefix + "tweak_q", slot.tweak);
      add(prefix + "state_q", slot.state);
    }
    // These are wires. Comparing them places a fault in its round even when a clock does eight.
    for (const std::size_t s : evaluation_order_) {
      add(scope(s) + "step_result", steps_[s].step_result, [this, s] { return describe_step(s); });
    }
    return list;
  }

  void settle(const Inputs& inputs) override {
    const Slot& result = steps_[result_step()].slot;
    outputs_.out_valid = result.valid && result.lap == last_lap_;
    outputs_.out_last = true;
    outputs_.out_error = outputs_.out_valid && result.refused;
    const bool hidden = shape_.mask_output && !outputs_.out_valid;
    std::ranges::copy(hidden ? Block<Words>{} : result.state, outputs_.out_data.begin());

    clear_ = !inputs.rst_n || inputs.wipe;
    advance_ = !outputs_.out_valid || inputs.out_ready;
    const bool started = control_.lap_q != 0 || control_.slot_q != 0;
    const bool idle = !started && std::ranges::none_of(steps_, &Step::occupied);
    const bool decrypt = shape_.both_directions && inputs.in_decrypt;
    const bool wrong_direction =
        shape_.looped() && inputs.in_valid && decrypt != control_.decrypt_q;

    outputs_.key_ready = !clear_ && idle;
    outputs_.in_ready = !clear_ && control_.keyed_q && !inputs.key_valid && advance_ &&
                        control_.lap_q == 0 && !wrong_direction;
    const bool accept = inputs.in_valid && outputs_.in_ready;
    const bool running = shape_.looped() && (started || accept);

    entry_.valid = accept;
    entry_.decrypt = shape_.looped() ? control_.decrypt_q : decrypt;
    entry_.tail = running && control_.slot_q == shape_.stages - 1;
    entry_.lap = control_.lap_q;
    evaluate_datapath(inputs);

    next_control_ = control_;
    if (advance_ && running) count_slot();
    move_key(inputs, wrong_direction && idle);
  }

  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }

  void clock() override {
    control_ = clear_ ? Control{} : next_control_;
    if (!clear_ && !advance_) return;
    // Last to first, so that each register takes what was before it ahead of the edge.
    for (std::size_t s = steps_.size(); s-- > 0;) {
      if (!steps_[s].registered) continue;
      pass_on_to(s);
      if (s == result_step() && steps_[s].slot.refused) steps_[s].slot.state = {};
      if (clear_) steps_[s].slot = {};
    }
  }

 private:
  static constexpr std::size_t rounds = Constants<Words>::rounds;
  static constexpr std::size_t last_subkey = rounds / 4;

  // Where a step is registered, these are valid_q, decrypt_q and so on.
  struct Slot {
    bool valid = false;
    bool decrypt = false;
    bool refused = false;
    bool tail = false;
    std::uint8_t lap = 0;
    Tweak tweak{};
    Block<Words> state{};
  };

  struct Step {
    bool registered = false;
    Slot slot;
    Block<Words> step_result{};

    [[nodiscard]] bool occupied() const { return registered && (slot.valid || slot.tail); }
  };

  struct Control {
    bool keyed_q = false;
    bool decrypt_q = false;
    std::uint8_t lap_q = 0;
    std::uint8_t slot_q = 0;
    Block<Words> key_q{};
  };

  [[nodiscard]] std::size_t result_step() const { return shape_.looped() ? 1 : shape_.steps(); }

  // A loop is evaluated from its result register round to the first injection.
  [[nodiscard]] std::vector<std::size_t> order_of_steps() const {
    std::vector<std::size_t> order(steps_.size());
    const std::size_t first = shape_.looped() ? 1 : 0;
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = (first + i) % order.size();
    return order;
  }

  // Field by field, because a wide copy of fields that were just written one by one stalls the
  // host.
  void pass_on_to(std::size_t s) {
    const Slot& from = s == 0 ? entry_ : steps_[s - 1].slot;
    Slot& slot = steps_[s].slot;
    slot.valid = from.valid;
    slot.decrypt = from.decrypt;
    slot.refused = from.refused;
    slot.tail = from.tail;
    slot.lap = from.lap;
    copy_words(from.tweak, slot.tweak);
    copy_words(s == 0 ? entry_.state : steps_[s - 1].step_result, slot.state);
  }

  void evaluate_datapath(const Inputs& inputs) {
    for (const std::size_t s : evaluation_order_) {
      Step& step = steps_[s];
      if (s == 0) fill_entry(inputs);
      if (!step.registered) pass_on_to(s);
      if (s == shape_.steps()) {
        step.step_result = step.slot.state;
      } else if (is_injection(s)) {
        step.step_result = inject(s);
      } else if (step.slot.decrypt) {
        step.step_result = inverse_round(step.slot.state, 7 - rounds_done(s) % 8);
      } else {
        step.step_result = round(step.slot.state, rounds_done(s));
      }
    }
  }

  void fill_entry(const Inputs& inputs) {
    if (entry_.lap == 0) {
      entry_.refused = inputs.in_decrypt && !shape_.both_directions;
      entry_.tweak =
          slide(low_words<2>(inputs.in_tweak), 0, entry_.decrypt ? last_subkey : 0, false);
      entry_.state = low_words<Words>(inputs.in_data);
    } else {
      const Slot& returning = steps_.back().slot;
      entry_.valid = returning.valid;
      entry_.refused = returning.refused;
      entry_.tweak = slide(returning.tweak, 0, shape_.unroll, entry_.decrypt);
      entry_.state = returning.state;
    }
  }

  [[nodiscard]] std::size_t rounds_done(std::size_t s) const {
    return steps_[s].slot.lap * shape_.unroll + rounds_before(s);
  }

  // The subkey adder has five bits, and slots that are past their last lap still run through it.
  [[nodiscard]] std::size_t subkey_number(std::size_t s) const {
    const std::size_t injected = rounds_done(s) / 4;
    return (steps_[s].slot.decrypt ? last_subkey - injected : injected) % 32;
  }

  [[nodiscard]] std::uint8_t first_lap() const {
    return steps_[0].registered ? steps_[0].slot.lap : entry_.lap;
  }

  [[nodiscard]] Block<Words> key_window(std::size_t s) const {
    if (!shape_.looped()) return window(control_.key_q, key_parity(), subkey_number(s));
    const Slot& slot = steps_[s].slot;
    const bool key_moved_on = shape_.stages == 1 || slot.lap % 2 != first_lap() % 2;
    return slide(control_.key_q, key_parity(), s / 5, slot.decrypt != key_moved_on);
  }

  [[nodiscard]] Block<Words> inject(std::size_t s) const {
    const Slot& slot = steps_[s].slot;
    if (rounds_done(s) % 4 != 0) return slot.state;
    const Tweak tweak = slide(slot.tweak, 0, s / 5, slot.decrypt);
    const Block<Words> subkey = subkey_from_windows(key_window(s), tweak, subkey_number(s));
    return slot.decrypt ? subtract_subkey(slot.state, subkey) : add_subkey(slot.state, subkey);
  }

  void count_slot() {
    if (!entry_.tail) {
      ++next_control_.slot_q;
      return;
    }
    next_control_.slot_q = 0;
    next_control_.lap_q =
        control_.lap_q == last_lap_ ? 0 : static_cast<std::uint8_t>(control_.lap_q + 1);
  }

  void move_key(const Inputs& inputs, bool turn) {
    const Slot& first = steps_[0].slot;
    const bool subkey_spent = advance_ && first.tail && rounds_done(0) % 4 == 0;
    const bool decrypting = control_.decrypt_q;
    Block<Words>& key = next_control_.key_q;

    if (inputs.key_valid && outputs_.key_ready) {
      next_control_.keyed_q = true;
      next_control_.decrypt_q = false;
      key = low_words<Words>(inputs.key_data);
    } else if (turn) {
      next_control_.decrypt_q = !decrypting;
      key = slide(key, key_parity(), last_subkey, decrypting);
    } else if (subkey_spent && first.lap == last_lap_) {
      key = slide(key, key_parity(), last_subkey, !decrypting);
    } else if (subkey_spent) {
      key = slide(key, key_parity(), shape_.injections(), decrypting);
    }
  }

  [[nodiscard]] std::string describe_step(std::size_t s) const {
    const Slot& slot = steps_[s].slot;
    const std::size_t done = rounds_done(s);
    if (is_injection(s) && done <= rounds) return "subkey " + std::to_string(subkey_number(s));
    if (done >= rounds) return "past the last round";
    if (slot.decrypt) return "inverse of round " + std::to_string(rounds - 1 - done);
    return "round " + std::to_string(done);
  }

  CoreShape shape_;
  std::size_t last_lap_;
  std::vector<Step> steps_;
  std::vector<std::size_t> evaluation_order_ = order_of_steps();
  Control control_;

  // Wires, as of the last settle.
  Control next_control_;
  Slot entry_;
  bool clear_ = false;
  bool advance_ = false;
  Outputs outputs_;
};

}  // namespace

bool CoreShape::registered(std::size_t step) const {
  const std::size_t round_stages = std::min(stages, laid_out_rounds());
  const std::size_t spare_stages = stages - round_stages;
  if (step == steps()) return !looped();
  if (step == 0) return looped() && spare_stages > 0;
  if (step == 1) return looped() || spare_stages > 0;
  if (is_injection(step)) return spread(step / 5, spare_stages, injections());
  return spread(rounds_before(step), round_stages, laid_out_rounds());
}

std::unique_ptr<Core> make_cycle_model(const CoreShape& shape) {
  if (shape.block_bits == 256) return std::make_unique<CycleModel<4>>(shape);
  if (shape.block_bits == 512) return std::make_unique<CycleModel<8>>(shape);
  return std::make_unique<CycleModel<16>>(shape);
}

}  // namespace roundfold::threefish
