#include "models/cycle/folded_cores.hpp"
#include "models/cycle/folded_engine.hpp"

namespace roundfold::folded {
namespace {

Step step_after(Step step) {
  switch (step) {
    case Step::load_key:
      return Step::extend_key;
    case Step::load_tweak:
      return Step::load_block;
    case Step::load_block:
      return Step::cipher;
    case Step::cipher:
      return Step::emit;
    default:
      return Step::load_tweak;
  }
}

class ThreefishModel final : public Core {
 public:
  ThreefishModel(const Geometry& geometry, bool both_directions)
      : geometry_(geometry),
        both_directions_(both_directions),
        engine_(geometry, geometry.block_bits) {}

  [[nodiscard]] PortWidths ports() const override {
    PortWidths ports = engine_.shared_ports();
    ports["in_decrypt_i"] = 1;
    return ports;
  }

  [[nodiscard]] std::vector<Probe> probes() const override {
    std::vector<Probe> list;
    const ProbeScope scope{&list, "g_legal.u_core.",
                           [this] { return engine_.describe(request()); }};
    scope.add("step_q", now_.step_q);
    scope.add("keyed_q", now_.keyed_q);
    scope.add("idle_q", now_.idle_q);
    scope.add("decrypt_q", now_.decrypt_q);
    engine_.add_probes(scope.inside("u_engine"));
    return list;
  }

  void settle(const Inputs& inputs) override {
    const bool loading_key = now_.step_q == Step::load_key;
    const bool loading_input = now_.step_q == Step::load_tweak || now_.step_q == Step::load_block;
    const bool takes_key = engine_.wanted() && (now_.idle_q || loading_key);
    const bool takes_input =
        engine_.wanted() && (now_.idle_q ? now_.keyed_q && !inputs.key_valid : loading_input);
    const bool key_beat = takes_key && inputs.key_valid;
    const bool in_beat = takes_input && inputs.in_valid;

    wires_ = {.clear = !inputs.rst_n || inputs.wipe,
              .starved = (loading_key || loading_input) && !key_beat && !in_beat,
              .out_ready = inputs.out_ready};
    if (key_beat) wires_.data = geometry_.low_slice(inputs.key_data[0]);
    if (in_beat) wires_.data = geometry_.low_slice(inputs.in_data[0]);

    outputs_.key_ready = !wires_.clear && takes_key;
    outputs_.in_ready = !wires_.clear && takes_input;
    engine_.drive_output_channel(outputs_);

    next_ = now_;
    if (engine_.done()) {
      next_.step_q = step_after(now_.step_q);
      next_.idle_q = next_.step_q == Step::load_tweak;
    } else if (now_.idle_q && key_beat) {
      next_.step_q = Step::load_key;
      next_.keyed_q = true;
      next_.idle_q = false;
    } else if (now_.idle_q && in_beat) {
      next_.decrypt_q = both_directions_ && inputs.in_decrypt;
      next_.idle_q = false;
    }
  }

  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }

  void clock() override {
    engine_.clock(request(), wires_);
    now_ = wires_.clear ? Registers{} : next_;
  }

 private:
  struct Registers {
    Step step_q = Step::wipe;
    bool keyed_q = false;
    bool idle_q = false;
    bool decrypt_q = false;
  };

  [[nodiscard]] Request request() const { return {.step = now_.step_q, .decrypt = now_.decrypt_q}; }

  Geometry geometry_;
  bool both_directions_;
  Engine engine_;
  Registers now_;

  // Wires, as of the last settle.
  Registers next_;
  Engine::Wires wires_;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Core> make_threefish_model(const Geometry& geometry, bool both_directions) {
  return std::make_unique<ThreefishModel>(geometry, both_directions);
}

}  // namespace roundfold::folded
