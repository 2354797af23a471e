#include "models/cycle/core_ports.hpp"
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
        engine_(geometry, geometry.block_bits, /*chains=*/false) {}

  [[nodiscard]] PortWidths ports() const override {
    const std::size_t width = geometry_.width;
    return core_ports(width, width, width, {{"in_decrypt_i", 1}});
  }

  [[nodiscard]] std::vector<Probe> probes() const override {
    std::vector<Probe> list;
    const ProbeScope scope{&list, "g_legal.u_core.",
                           [this] { return engine_.describe(request()); }};
    scope.add("step_q", now_.step_q);
    scope.add("takes_key_q", now_.takes_key_q);
    scope.add("takes_input_q", now_.takes_input_q);
    scope.add("decrypt_q", now_.decrypt_q);
    engine_.add_probes(scope.inside("u_engine"));
    return list;
  }

  void settle(const Inputs& inputs) override {
    const bool key_offered = now_.takes_key_q && inputs.key_valid;
    const bool takes_key = engine_.wanted() && now_.takes_key_q;
    const bool takes_input = engine_.wanted() && now_.takes_input_q && !key_offered;
    const bool key_beat = takes_key && inputs.key_valid;
    const bool in_beat = takes_input && inputs.in_valid;

    wires_ = {.clear = !inputs.rst_n || inputs.wipe,
              .starved = (now_.takes_key_q || now_.takes_input_q) && !key_beat && !in_beat,
              .refused = now_.decrypt_q && !both_directions_,
              .out_ready = inputs.out_ready};
    if (key_beat) wires_.data = geometry_.low_slice(inputs.key_data[0]);
    if (in_beat) wires_.data = geometry_.low_slice(inputs.in_data[0]);

    outputs_.key_ready = !wires_.clear && takes_key;
    outputs_.in_ready = !wires_.clear && takes_input;
    engine_.drive_output_channel(outputs_);

    next_ = now_;
    if (engine_.done()) {
      next_.step_q = step_after(now_.step_q);
      const bool idle = next_.step_q == Step::load_tweak;
      next_.takes_key_q = idle;
      next_.takes_input_q = idle ? now_.step_q != Step::wipe : next_.step_q == Step::load_block;
    } else if (key_beat) {
      next_.step_q = Step::load_key;
      next_.takes_input_q = false;
    } else if (in_beat && now_.takes_key_q) {
      next_.takes_key_q = false;
      next_.decrypt_q = inputs.in_decrypt;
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
    bool takes_key_q = false;
    bool takes_input_q = false;
    bool decrypt_q = false;
  };

  [[nodiscard]] Request request() const {
    return {.step = now_.step_q, .decrypt = now_.decrypt_q && both_directions_};
  }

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
