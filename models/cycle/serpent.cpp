// The model of rf_serpent_core and rf_serpent_datapath.
#include "models/cycle/serpent.hpp"

#include <algorithm>

#include "models/cycle/serpent_control.hpp"

namespace roundfold::serpent {
namespace {

class WideModel final : public Core {
 public:
  explicit WideModel(const CoreShape& shape)
      : shape_(shape),
        last_lap_(rounds / shape.unroll - 1),
        control_(make_control(shape)),
        stages_(shape.stages),
        steps_(shape.unroll) {}

  [[nodiscard]] PortWidths ports() const override { return serpent_ports(256, 128); }

  [[nodiscard]] std::vector<Probe> probes() const override {
    std::vector<Probe> list;
    const ProbeScope core{&list, "g_legal.u_core."};
    core.add("bad_key_q", bad_key_q_);
    control_->probe(core);

    const ProbeScope datapath = core.inside("u_datapath");
    datapath.add("returning_q", end_.returning_q);
    datapath.add("result_valid_q", end_.result_valid_q);
    datapath.add("result_error_q", end_.result_error_q);
    datapath.add("result_q", end_.result_q);
    for (std::size_t k = 0; k < stages_.size(); ++k) {
      const ProbeScope stage =
          datapath.inside(indexed("g_step", last_step_of(k))).inside("g_register");
      stage.add("valid_q", stages_[k].valid);
      stage.add("decrypt_q", stages_[k].decrypt);
      stage.add("refused_q", stages_[k].refused);
      stage.add("lap_q", stages_[k].lap);
      stage.add("state_q", stages_[k].state);
    }
    // These are wires. Comparing them places a fault in its round even when a clock does eight.
    for (std::size_t s = 0; s < steps_.size(); ++s) {
      ProbeScope step = datapath.inside(indexed("g_step", s));
      step.context = [this, s] { return describe_step(s); };
      step.add("step_result", steps_[s].state);
    }
    return list;
  }

  void settle(const Inputs& inputs) override {
    outputs_.out_valid = end_.result_valid_q;
    outputs_.out_last = true;
    outputs_.out_error = end_.result_error_q;
    for (std::size_t i = 0; i < 2; ++i) {
      outputs_.out_data[i] = std::uint64_t{end_.result_q[2 * i + 1]} << 32 | end_.result_q[2 * i];
    }

    const bool clear = !inputs.rst_n || inputs.wipe;
    wires_.advance = !outputs_.out_valid || inputs.out_ready;
    wires_.offered = inputs.in_valid && !inputs.key_valid;
    wires_.offered_decrypt = shape_.both_directions && inputs.in_decrypt;
    outputs_.key_ready = !clear && control_->takes_key(wires_);
    outputs_.in_ready = !clear && !inputs.key_valid && wires_.advance && control_->admits(wires_);

    wires_.accept = inputs.in_valid && outputs_.in_ready;
    wires_.occupied = std::ranges::any_of(stages_, &Slot::valid);
    wires_.key.clear = clear;
    wires_.key.load = inputs.key_valid && outputs_.key_ready;
    if (wires_.key.load) wires_.key.key = padded(inputs.key_data, inputs.key_bits / 8);
    illegal_key_ = !is_legal_key_length(256, true, inputs.key_bits);

    steps_[0] = end_.returning_q ? after_round(stages_.back(), 0) : entering(inputs);
    for (std::size_t s = 1; s < steps_.size(); ++s) {
      const std::size_t stage = s / shape_.steps_per_stage();
      const bool follows_register = s % shape_.steps_per_stage() == 0;
      steps_[s] = after_round(follows_register ? stages_[stage - 1] : steps_[s - 1], s);
    }
  }

  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }

  void clock() override {
    if (wires_.key.clear || control_->erasing()) {
      end_ = {};
      std::ranges::fill(stages_, Slot{});
    } else if (wires_.advance) {
      end_ = next_end();
      for (std::size_t k = 0; k < stages_.size(); ++k) stages_[k] = steps_[last_step_of(k)];
    }
    control_->clock(wires_);
    bad_key_q_ = !wires_.key.clear && (wires_.key.load ? illegal_key_ : bad_key_q_);
  }

 private:
  // In a stage these are valid_q, decrypt_q and so on.
  struct Slot {
    bool valid = false;
    bool decrypt = false;
    bool refused = false;
    std::uint8_t lap = 0;
    Block state{};
  };

  struct End {
    bool returning_q = false;
    bool result_valid_q = false;
    bool result_error_q = false;
    Block result_q{};
  };

  [[nodiscard]] std::size_t last_step_of(std::size_t stage) const {
    return (stage + 1) * shape_.steps_per_stage() - 1;
  }

  [[nodiscard]] Slot entering(const Inputs& inputs) const {
    const Beat& data = inputs.in_data;
    const bool refused = bad_key_q_ || (inputs.in_decrypt && !shape_.both_directions);
    const bool decrypt = control_->entry_decrypts(wires_);
    const Block block{low_bits(data[0], 32), low_bits(data[0] >> 32, 32), low_bits(data[1], 32),
                      low_bits(data[1] >> 32, 32)};
    return {wires_.accept, decrypt, refused, 0, mix_key(block, control_->subkey(0, decrypt))};
  }

  // Step 0 does the last round of a lap.
  [[nodiscard]] Block substituted(const Slot& slot, std::size_t step) const {
    const std::size_t round = slot.lap * shape_.unroll + (step == 0 ? shape_.unroll : step) - 1;
    return slot.decrypt ? inverse_substitute(slot.state, rounds - 1 - round)
                        : substitute(slot.state, round);
  }

  [[nodiscard]] Slot after_round(Slot slot, std::size_t step) const {
    const Block state = substituted(slot, step);
    const Block& subkey = control_->subkey(step, slot.decrypt);
    slot.state =
        slot.decrypt ? inverse_linear(mix_key(state, subkey)) : mix_key(linear(state), subkey);
    if (step == 0) ++slot.lap;
    return slot;
  }

  [[nodiscard]] End next_end() const {
    const Slot& last = stages_.back();
    End next{.returning_q = steps_.back().valid && steps_.back().lap != last_lap_,
             .result_valid_q = last.valid && !end_.returning_q,
             .result_q = end_.result_q};
    next.result_error_q = next.result_valid_q && last.refused;
    if (next.result_error_q) {
      next.result_q = {};
    } else if (next.result_valid_q) {
      next.result_q = mix_key(substituted(last, 0), control_->subkey(shape_.unroll, last.decrypt));
    }
    return next;
  }

  [[nodiscard]] std::string describe_step(std::size_t step) const {
    const Slot& slot = steps_[step];
    const std::size_t done = slot.lap * shape_.unroll + step;
    if (done == 0) return "the first subkey";
    if (slot.decrypt) return "inverse of round " + std::to_string(rounds - done);
    return "round " + std::to_string(done - 1);
  }

  CoreShape shape_;
  std::size_t last_lap_;
  std::unique_ptr<Control> control_;
  std::vector<Slot> stages_;
  End end_;
  bool bad_key_q_ = false;

  // Wires, as of the last settle.
  std::vector<Slot> steps_;
  ControlWires wires_;
  bool illegal_key_ = false;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Core> make_wide_model(const CoreShape& shape) {
  return std::make_unique<WideModel>(shape);
}

}  // namespace roundfold::serpent
