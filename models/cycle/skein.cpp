#include "models/cycle/skein.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "models/cycle/beat_rules.hpp"
#include "models/cycle/core_ports.hpp"
#include "models/cycle/threefish_steps.hpp"
#include "models/reference/skein.hpp"

namespace roundfold::skein {
namespace {

using threefish::is_injection;
using threefish::rounds_before;

enum class Phase : std::uint8_t { vacant, digest, message, output, key, configuration };

struct Tag {
  Phase phase = Phase::vacant;
  bool first = false;
  bool last = false;
  bool busy = false;
  bool continues = false;  // busy, and not on its last lap
  std::uint8_t lap = 0;
  std::uint8_t tweak_word = 0;
  bool refused = false;

  // As the RTL holds it.
  [[nodiscard]] std::uint32_t packed() const {
    const auto field = [](auto value, int bit) { return static_cast<unsigned>(value) << bit; };
    return field(refused, 16) | field(phase, 13) | field(first, 12) | field(last, 11) |
           field(busy, 10) | field(continues, 9) | field(lap, 2) | tweak_word;
  }
};

Type type_of(Phase phase) {
  if (phase == Phase::output) return Type::output;
  if (phase == Phase::key) return Type::key;
  return phase == Phase::configuration ? Type::configuration : Type::message;
}

template <std::size_t Words>
class CycleModel final : public Core {
 public:
  explicit CycleModel(const CoreShape& shape)
      : shape_(shape),
        last_lap_(rounds / shape.unroll),
        cleared_chain_(shape.mac ? Block<Words>{} : initial_chain<Words>(shape.digest_bits)),
        steps_(shape.steps()) {
    for (std::size_t s = 0; s < steps_.size(); ++s) steps_[s].registered = shape.registered(s);
  }

  [[nodiscard]] PortWidths ports() const override {
    constexpr std::size_t block = 64 * Words;
    constexpr std::size_t length = std::bit_width(block);
    const std::size_t id = std::max<std::size_t>(std::bit_width(shape_.stages - 1), 1);
    return core_ports(
        block, block, shape_.digest_bits,
        {{"key_bits_i", length}, {"in_bits_i", length}, {"in_id_i", id}, {"out_id_o", id}});
  }

  [[nodiscard]] std::vector<Probe> probes() const override {
    std::vector<Probe> list;
    const auto add = [&](const std::string& name, const auto& value,
                         std::function<std::string()> context = {}) {
      list.push_back({"g_legal.u_core." + name, &value, sizeof value, std::move(context)});
    };
    add("id_q", control_.id_q);
    if (shape_.mac) {
      add("u_key.g_mac.keyed_q", control_.keyed_q);
      add("u_key.g_mac.refused_q", control_.refused_q);
      add("u_key.g_mac.chain_q", control_.chain_q);
    }
    for (std::size_t s = 0; s < steps_.size(); ++s) {
      const Step& step = steps_[s];
      const std::string scope = "u_ring.g_step[" + std::to_string(s) + "].";
      if (step.registered) {
        add(scope + "g_register.tag_q", step.tag_q);
        add(scope + "g_register.position_q", step.slot.position);
        add(scope + "g_register.chain_q", step.slot.chain);
        add(scope + "g_register.block_q", step.slot.block);
        add(scope + "g_register.state_q", step.slot.state);
      }
      add(scope + "step_result", step.result.state, [this, s] { return describe_step(s); });
    }
    return list;
  }

  void settle(const Inputs& inputs) override {
    const Slot& head = steps_.front().slot;
    outputs_.out_valid = head.tag.phase == Phase::digest;
    outputs_.out_last = true;
    outputs_.out_error = outputs_.out_valid && head.tag.refused;
    outputs_.out_id = control_.id_q;
    const bool hidden = is_masked() && (!outputs_.out_valid || outputs_.out_error);
    const Block<Words> shown = hidden ? Block<Words>{} : head.chain;
    std::memcpy(outputs_.out_data.data(), shown.data(), shape_.digest_bits / 8);

    clear_ = !inputs.rst_n || inputs.wipe;
    advance_ = !outputs_.out_valid || inputs.out_ready;
    for (std::size_t s = 0; s < steps_.size(); ++s) evaluate_step(s);

    next_control_ = control_;
    next_control_.id_q = static_cast<std::uint8_t>((control_.id_q + 1U) % shape_.stages);
    const Slot& end = steps_.back().result;
    entry_ = end;
    if (end.tag.continues) {
      start_next_lap();
    } else {
      serve_free_slot(inputs, end);
      entry_.tag.continues = entry_.tag.busy;
    }
  }

  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }

  void clock() override {
    if (!clear_ && !advance_) return;
    control_ = clear_ ? Control{} : next_control_;
    for (std::size_t s = 0; s < steps_.size(); ++s) {
      if (!steps_[s].registered) continue;
      steps_[s].slot = s == 0 ? entry_ : steps_[s - 1].result;
      if (clear_) steps_[s].slot = {.chain = cleared_chain_};
      steps_[s].tag_q = steps_[s].slot.tag.packed();
    }
  }

 private:
  static constexpr std::size_t rounds = threefish::Constants<Words>::rounds;
  static constexpr std::size_t block_bytes = 8 * Words;

  // Where a step is registered, these are position_q, chain_q and so on.
  struct Slot {
    Tag tag{};
    std::uint64_t position = 0;
    Block<Words> chain{};
    Block<Words> block{};
    Block<Words> state{};
  };

  struct Step {
    bool registered = false;
    Slot slot;
    Slot result;
    std::uint32_t tag_q = 0;
  };

  struct Control {
    std::uint8_t id_q = 0;
    bool keyed_q = false;
    bool refused_q = false;
    Block<Words> chain_q{};
  };

  [[nodiscard]] std::size_t rounds_done(std::size_t s) const {
    return steps_[s].slot.tag.lap * shape_.unroll + rounds_before(s);
  }

  void evaluate_step(std::size_t s) {
    Step& step = steps_[s];
    if (!step.registered) step.slot = steps_[s - 1].result;
    step.result = step.slot;
    if (!is_injection(s)) {
      step.result.state = threefish::round(step.slot.state, rounds_done(s));
    } else if (rounds_done(s) % 4 == 0) {
      step.result.state = threefish::add_subkey(step.slot.state, subkey(s));
    }
    if (s == 1 && step.slot.tag.busy && rounds_done(s) % 4 == 0) {
      step.result.chain = moved_chain(step.slot);
    }
  }

  [[nodiscard]] Block<Words> subkey(std::size_t s) const {
    const Slot& slot = steps_[s].slot;
    const Tag tag = slot.tag;
    const Tweak tweak = make_tweak(slot.position, type_of(tag.phase), tag.first, tag.last);
    // The extended key has a period of Words + 1, so the second injection looks one word back.
    return threefish::subkey_from_windows(
        threefish::window(slot.chain, threefish::key_parity(), s == 0 ? 0 : Words),
        threefish::window(tweak, 0, tag.tweak_word + s / 5), rounds_done(s) / 4);
  }

  [[nodiscard]] bool is_masked() const { return shape_.mac || shape_.mask_output; }

  [[nodiscard]] Block<Words> moved_chain(const Slot& slot) const {
    if (slot.tag.continues) {
      return threefish::window(slot.chain, threefish::key_parity(), shape_.injections());
    }
    Block<Words> chain = slot.state;
    for (std::size_t i = 0; i < Words; ++i) chain[i] ^= slot.block[i];
    return chain;
  }

  void start_next_lap() {
    outputs_.key_ready = false;
    outputs_.in_ready = false;
    entry_.tag.continues = ++entry_.tag.lap != last_lap_;
    entry_.tag.tweak_word = static_cast<std::uint8_t>((entry_.tag.tweak_word + shape_.unroll) % 3);
  }

  template <typename Predicate>
  [[nodiscard]] bool any_slot(Predicate holds) const {
    return std::ranges::any_of(
        steps_, [&](const Step& step) { return step.registered && holds(step.slot.tag); });
  }

  [[nodiscard]] bool may_start_key() const {
    return !any_slot([](Tag tag) {
      const bool message_open = tag.phase == Phase::message && !tag.last;
      return message_open || tag.phase == Phase::key || tag.phase == Phase::configuration;
    });
  }

  void load(const void* data, std::size_t bytes) {
    entry_.block = {};
    std::memcpy(entry_.block.data(), data, std::min(bytes, block_bytes));
    entry_.state = entry_.block;
  }

  void serve_free_slot(const Inputs& inputs, const Slot& end) {
    const Phase phase = end.tag.phase;
    const bool vacant = phase == Phase::vacant || phase == Phase::digest;
    const bool key_has_turn = shape_.mac && vacant && inputs.key_valid && may_start_key();
    const bool from_key = key_has_turn || (phase == Phase::key && !end.tag.last);
    const bool wants_message = (phase == Phase::message && !end.tag.last) ||
                               (vacant && !key_has_turn && (control_.keyed_q || !shape_.mac));
    const bool ids_match = shape_.stages == 1 || inputs.in_id == next_control_.id_q;
    outputs_.key_ready = !clear_ && advance_ && from_key;
    outputs_.in_ready = !clear_ && advance_ && wants_message && ids_match;
    const bool take_key = inputs.key_valid && outputs_.key_ready;
    const bool take_message = inputs.in_valid && outputs_.in_ready;

    const bool last = from_key ? inputs.key_last : inputs.in_last;
    const std::size_t bits = from_key ? inputs.key_bits : inputs.in_bits;
    const std::size_t bytes = last ? bits / 8 : block_bytes;
    load((from_key ? inputs.key_data : inputs.in_data).data(), bytes);
    if (take_key || take_message) entry_.position += bytes;
    if (vacant) {
      entry_.position = bytes;
      entry_.chain = shape_.mac && !key_has_turn ? control_.chain_q : cleared_chain_;
    } else if (end.tag.refused && !is_masked()) {
      entry_.chain = {};
    }

    entry_.tag = {.phase = phase, .first = end.tag.first, .last = end.tag.last};
    if (phase == Phase::message && end.tag.last) {
      start_own_block(Phase::output, {}, output_counter_bytes);
    } else if ((phase == Phase::key && end.tag.last) || (key_has_turn && last && bits == 0)) {
      start_own_block(Phase::configuration, configuration_block<Words>(shape_.digest_bits),
                      configuration_bytes);
    } else if (take_key || take_message) {
      entry_.tag = {.phase = take_key ? Phase::key : Phase::message,
                    .first = vacant,
                    .last = last,
                    .busy = true};
    } else if (phase == Phase::output) {
      entry_.tag.phase = Phase::digest;
    } else if (vacant || phase == Phase::configuration) {
      entry_.tag.phase = Phase::vacant;
    }

    constexpr BeatRules rules{.width = 8 * block_bytes};
    entry_.tag.refused = (vacant ? control_.refused_q && !key_has_turn : end.tag.refused) ||
                         (take_key && !is_legal_key_beat(inputs, rules, vacant)) ||
                         (take_message && !is_legal_message_beat(inputs, rules, vacant));

    if (take_key || phase == Phase::configuration) {
      next_control_.keyed_q = !take_key;
      next_control_.refused_q = !take_key && end.tag.refused;
      next_control_.chain_q = take_key ? Block<Words>{} : end.chain;
    }
  }

  void start_own_block(Phase phase, const Block<Words>& block, std::size_t bytes) {
    entry_.tag = {.phase = phase, .first = true, .last = true, .busy = true};
    entry_.position = bytes;
    load(block.data(), bytes);
  }

  [[nodiscard]] std::string describe_step(std::size_t s) const {
    const std::size_t done = rounds_done(s);
    if (is_injection(s) && done <= rounds) return "subkey " + std::to_string(done / 4);
    return done >= rounds ? "past the last round" : "round " + std::to_string(done);
  }

  CoreShape shape_;
  std::size_t last_lap_;
  Block<Words> cleared_chain_;
  std::vector<Step> steps_;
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
  const std::size_t round_stages = std::min(stages, unroll);
  if (step == 0) return true;
  if (is_injection(step - 1)) {
    return threefish::spread(step / 5 + 1, stages - round_stages, injections());
  }
  return threefish::spread(rounds_before(step), round_stages, unroll);
}

std::unique_ptr<Core> make_cycle_model(const CoreShape& shape) {
  if (shape.state_bits == 256) return std::make_unique<CycleModel<4>>(shape);
  if (shape.state_bits == 512) return std::make_unique<CycleModel<8>>(shape);
  return std::make_unique<CycleModel<16>>(shape);
}

}  // namespace roundfold::skein
