// A Core with SystemC pins.
#include <type_traits>

#include "models/cycle/beat.hpp"
#include "roundfold/systemc.hpp"

namespace roundfold::systemc {
namespace {

using Data = CoreModule::Data;

enum class Binding { required, optional };

Beat low_bits(const Data& data, std::size_t bits) {
  Beat beat{};
  for (std::size_t word = 0; 32 * word < bits; ++word) {
    set_word32(beat, word, data.get_word(static_cast<int>(word)));
  }
  return cut_to_width(beat, bits);
}

std::uint32_t low_bits(std::uint32_t value, std::size_t bits) { return value % (1U << bits); }

Data data_of(const Beat& beat) {
  constexpr std::size_t data_words = 1024 / 32;
  Data data;
  for (std::size_t word = 0; word < data_words; ++word) {
    data.set_word(static_cast<int>(word), word32_of(beat, word));
  }
  return data;
}

}  // namespace

// Copies values between the pins that the design has and the core.
class CoreModule::Wiring {
 public:
  explicit Wiring(std::unique_ptr<Core> core) : core_(std::move(core)), widths_(core_->ports()) {}

  [[nodiscard]] std::size_t bits_of(const std::string& pin) const {
    return widths_.contains(pin) ? widths_.at(pin) : 0;
  }

  template <typename Value, typename Field>
  void connect(In<Value>& pin, Field Inputs::*field, sc_core::sc_sensitive& process) {
    const std::size_t bits = bits_of(pin.basename());
    if (bits == 0) return;
    pins_.push_back(&pin);
    process << pin;
    reads_.emplace_back([&pin, &target = inputs_.*field, bits] {
      target = static_cast<Field>(low_bits(pin->read(), bits));
    });
  }

  template <typename Value, typename Field>
  void connect(Out<Value>& pin, Field Outputs::*field, Binding binding = Binding::required) {
    if (bits_of(pin.basename()) == 0) return;
    if (binding == Binding::required) pins_.push_back(&pin);
    writes_.emplace_back([&pin, &source = core_->outputs().*field] {
      if (pin.size() == 0) return;
      if constexpr (std::is_same_v<Field, Beat>) {
        pin->write(data_of(source));
      } else {
        pin->write(source);
      }
    });
  }

  void require_bound_pins() const {
    for (const sc_core::sc_port_base* pin : pins_) {
      if (pin->get_interface() != nullptr) continue;
      const std::string message = std::string("the design's pin ") + pin->name() + " is not bound";
      SC_REPORT_ERROR("roundfold", message.c_str());
    }
  }

  // An input that changes in the same delta cycle as the clock is too late for that edge.
  void evaluate(bool at_edge) {
    if (at_edge && has_settled_) core_->clock();
    for (const auto& read : reads_) read();
    core_->settle(inputs_);
    has_settled_ = true;
    for (const auto& write : writes_) write();
  }

 private:
  std::unique_ptr<Core> core_;
  PortWidths widths_;
  Inputs inputs_;
  bool has_settled_ = false;
  std::vector<const sc_core::sc_port_base*> pins_;
  std::vector<std::function<void()>> reads_;
  std::vector<std::function<void()>> writes_;
};

CoreModule::CoreModule(const sc_core::sc_module_name& name, std::unique_ptr<Core> core)
    : sc_module(name), wiring_(std::make_unique<Wiring>(std::move(core))) {
  SC_HAS_PROCESS(CoreModule);
  SC_METHOD(evaluate);
  sensitive << clk_i.pos();

  wiring_->connect(rst_ni, &Inputs::rst_n, sensitive);
  wiring_->connect(wipe_i, &Inputs::wipe, sensitive);
  wiring_->connect(key_valid_i, &Inputs::key_valid, sensitive);
  wiring_->connect(key_data_i, &Inputs::key_data, sensitive);
  wiring_->connect(key_last_i, &Inputs::key_last, sensitive);
  wiring_->connect(key_bits_i, &Inputs::key_bits, sensitive);
  wiring_->connect(in_valid_i, &Inputs::in_valid, sensitive);
  wiring_->connect(in_data_i, &Inputs::in_data, sensitive);
  wiring_->connect(in_last_i, &Inputs::in_last, sensitive);
  wiring_->connect(in_bits_i, &Inputs::in_bits, sensitive);
  wiring_->connect(in_tweak_i, &Inputs::in_tweak, sensitive);
  wiring_->connect(in_decrypt_i, &Inputs::in_decrypt, sensitive);
  wiring_->connect(in_id_i, &Inputs::in_id, sensitive);
  wiring_->connect(out_ready_i, &Inputs::out_ready, sensitive);

  wiring_->connect(key_ready_o, &Outputs::key_ready);
  wiring_->connect(in_ready_o, &Outputs::in_ready);
  wiring_->connect(out_valid_o, &Outputs::out_valid);
  wiring_->connect(out_data_o, &Outputs::out_data);
  wiring_->connect(out_last_o, &Outputs::out_last);
  wiring_->connect(out_id_o, &Outputs::out_id);
  wiring_->connect(out_error_o, &Outputs::out_error, Binding::optional);
}

CoreModule::~CoreModule() = default;

std::size_t CoreModule::bits_of(const std::string& pin) const { return wiring_->bits_of(pin); }

void CoreModule::end_of_elaboration() { wiring_->require_bound_pins(); }

void CoreModule::evaluate() { wiring_->evaluate(clk_i.posedge()); }

}  // namespace roundfold::systemc
