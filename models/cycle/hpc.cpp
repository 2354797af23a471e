// The models of rf_hpc_core and rf_hpc_any.
#include "models/cycle/hpc.hpp"

#include <algorithm>

#include "models/cycle/core_ports.hpp"
#include "models/cycle/hpc_engine.hpp"
#include "models/cycle/hpc_ring.hpp"

namespace roundfold::hpc {
namespace {

PortWidths ports_with(std::size_t data_bits, const PortWidths::value_type& own_port) {
  return core_ports(64, data_bits, data_bits, {{"key_bits_i", 7}, {"in_decrypt_i", 1}, own_port});
}

bool clears(const Inputs& inputs) { return !inputs.rst_n || inputs.wipe; }

class AnyModel final : public Core {
 public:
  explicit AnyModel(const CoreShape& shape) : engine_(shape) {}

  [[nodiscard]] PortWidths ports() const override { return ports_with(64, {"in_bits_i", 7}); }

  [[nodiscard]] std::vector<Probe> probes() const override {
    std::vector<Probe> list;
    engine_.probe({&list, "g_legal.u_engine."});
    return list;
  }

  void settle(const Inputs& inputs) override {
    inputs_ = inputs;
    outputs_ = engine_.outputs(clears(inputs));
  }

  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }
  void clock() override { engine_.clock(inputs_, clears(inputs_), inputs_.out_ready); }

 private:
  Engine engine_;
  Inputs inputs_;
  Outputs outputs_;
};

class WideModel final : public Core {
 public:
  explicit WideModel(const CoreShape& shape)
      : shape_(shape), engine_(shape), table_(shape.block_bits), ring_(shape) {}

  [[nodiscard]] PortWidths ports() const override {
    return ports_with(shape_.block_bits, {"in_tweak_i", 512});
  }

  [[nodiscard]] std::vector<Probe> probes() const override {
    std::vector<Probe> list;
    const ProbeScope core{&list, "g_legal.u_core."};
    core.add("keyed_q", keyed_q_);
    core.add("decrypt_q", decrypt_q_);
    if (!shape_.host_keys) engine_.probe(core.inside("g_stored.u_engine"));
    table_.probe(core.inside("u_table"));
    ring_.probe(core.inside("u_ring"), table_.ram_known());
    return list;
  }

  void settle(const Inputs& inputs) override {
    inputs_ = inputs;
    const bool clear = clears(inputs);
    advance_ = !ring_.result_valid() || inputs.out_ready;
    idle_ = !ring_.occupied() && !ring_.result_valid();
    turns_ = shape_.both_directions && inputs.in_valid && inputs.in_decrypt != decrypt_q_;
    word_ready_ = !clear && !table_.erasing() && idle_;

    load_.reset();
    if (shape_.host_keys) {
      outputs_.key_ready = word_ready_;
      if (inputs.key_valid && word_ready_) load_ = {inputs.key_data[0], inputs.key_last};
    } else {
      const Outputs expansion = engine_.outputs(clear);
      outputs_.key_ready = expansion.key_ready;
      if (expansion.out_valid && word_ready_) load_ = {expansion.out_data[0], expansion.out_last};
    }
    outputs_.in_ready =
        !clear && keyed_q_ && !inputs.key_valid && advance_ && ring_.has_room() && !turns_;
    show_result();

    Ring::Slot entering{.valid = inputs.in_valid && outputs_.in_ready};
    const bool cannot_decrypt = inputs.in_decrypt && !shape_.both_directions;
    entering.refused = entering.valid && (!table_.whole() || cannot_decrypt);
    whiten(inputs.in_data, decrypt_q_ ? table_.on_exit() : table_.on_entry(), entering.state);
    std::copy_n(inputs.in_tweak.begin(), entering.spice.size(), entering.spice.begin());
    wanted_ = ring_.settle(entering, decrypt_q_, table_.found());
  }

  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }

  void clock() override {
    const bool clear = clears(inputs_);
    if (!shape_.host_keys) engine_.clock(inputs_, clear, word_ready_);
    table_.clock(clear, load_, advance_ ? std::optional(wanted_) : std::nullopt);
    ring_.clock(clear || (!keyed_q_ && idle_), advance_);

    decrypt_q_ = !clear && decrypt_q_ != (turns_ && idle_ && keyed_q_);
    if (clear || (inputs_.key_valid && outputs_.key_ready)) keyed_q_ = false;
    if (load_) keyed_q_ = load_->last;
  }

 private:
  template <typename From, typename To>
  void whiten(const From& block, const WideBlock& terms, To& result) const {
    for (std::size_t j = 0; j < shape_.block_bits / 64; ++j) {
      result[j] = decrypt_q_ ? block[j] - terms[j] : block[j] + terms[j];
    }
  }

  void show_result() {
    outputs_.out_valid = ring_.result_valid();
    outputs_.out_last = true;
    outputs_.out_error = ring_.result_error();
    outputs_.out_data = {};
    if (!outputs_.out_valid || outputs_.out_error) return;
    whiten(ring_.result(decrypt_q_, table_.found()),
           decrypt_q_ ? table_.on_entry() : table_.on_exit(), outputs_.out_data);
  }

  CoreShape shape_;
  Engine engine_;
  WideTable table_;
  Ring ring_;
  bool keyed_q_ = false;
  bool decrypt_q_ = false;

  // Wires, as of the last settle.
  Inputs inputs_;
  Outputs outputs_;
  bool advance_ = false;
  bool idle_ = false;
  bool turns_ = false;
  bool word_ready_ = false;
  std::optional<WideTable::Load> load_;
  LookUps wanted_;
};

}  // namespace

// A table takes one more clock, to read a zero into its output register.
std::size_t CoreShape::wipe_cycles() const {
  return host_keys ? Table().size() + 1 : Engine::words_for(*this);
}

std::unique_ptr<Core> make_model(const CoreShape& shape) {
  if (shape.any_size()) return std::make_unique<AnyModel>(shape);
  return std::make_unique<WideModel>(shape);
}

}  // namespace roundfold::hpc
