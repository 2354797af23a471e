// Any roundfold design as a SystemC module: behind its registers for TLM-2.0, or with its own pins.
// A design is named as on the command line, such as "serpent:width=32,keys=stored". A constructor
// throws std::runtime_error for a name that is not legal, or if the RTL cannot be Verilated.
#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <cstdint>
#include <memory>
#include <string>
#include <systemc>
#include <tlm>

namespace roundfold {
class Core;
class RegisterPort;
}  // namespace roundfold

namespace roundfold::systemc {

// The cycle model, or Verilated RTL. They give the same values on the same clocks.
enum class Backend { model, rtl };

// Ports that may be left unbound.
template <typename Value>
using In = sc_core::sc_port<sc_core::sc_signal_in_if<Value>, 1, sc_core::SC_ZERO_OR_MORE_BOUND>;
template <typename Value>
using Out = sc_core::sc_port<sc_core::sc_signal_inout_if<Value>, 1, sc_core::SC_ZERO_OR_MORE_BOUND>;

// A target of 256 bytes, which comes out of reset at time 0. It never calls wait().
class Accelerator : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Accelerator, 32> socket{"socket"};
  Out<bool> irq_o{"irq_o"};

  Accelerator(const sc_core::sc_module_name& name, const std::string& design,
              const sc_core::sc_time& clock_period, Backend backend = Backend::model);
  ~Accelerator() override;

  // For roundfold's own use.
  Accelerator(const sc_core::sc_module_name& name, std::unique_ptr<RegisterPort> registers,
              const sc_core::sc_time& clock_period);

 private:
  class Timeline;

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  void keep_up();
  void toggle_irq();

  std::unique_ptr<Timeline> timeline_;
};

// A core alone. Each pin that the design has must be bound, but for out_error_o. The rest may be.
class CoreModule : public sc_core::sc_module {
 public:
  // A narrower port is its low bits.
  using Data = sc_dt::sc_bv<1024>;

  sc_core::sc_in<bool> clk_i{"clk_i"};
  In<bool> rst_ni{"rst_ni"};
  In<bool> wipe_i{"wipe_i"};

  In<bool> key_valid_i{"key_valid_i"};
  Out<bool> key_ready_o{"key_ready_o"};
  In<Data> key_data_i{"key_data_i"};
  In<bool> key_last_i{"key_last_i"};
  In<std::uint32_t> key_bits_i{"key_bits_i"};

  In<bool> in_valid_i{"in_valid_i"};
  Out<bool> in_ready_o{"in_ready_o"};
  In<Data> in_data_i{"in_data_i"};
  In<bool> in_last_i{"in_last_i"};
  In<std::uint32_t> in_bits_i{"in_bits_i"};
  In<Data> in_tweak_i{"in_tweak_i"};
  In<bool> in_decrypt_i{"in_decrypt_i"};
  In<std::uint32_t> in_id_i{"in_id_i"};

  Out<bool> out_valid_o{"out_valid_o"};
  In<bool> out_ready_i{"out_ready_i"};
  Out<Data> out_data_o{"out_data_o"};
  Out<bool> out_last_o{"out_last_o"};
  Out<std::uint32_t> out_id_o{"out_id_o"};
  Out<bool> out_error_o{"out_error_o"};

  CoreModule(const sc_core::sc_module_name& name, const std::string& design,
             Backend backend = Backend::model);
  ~CoreModule() override;

  // Of the pin of that name in this design; 0 if it has none.
  [[nodiscard]] std::size_t bits_of(const std::string& pin) const;

  // For roundfold's own use.
  CoreModule(const sc_core::sc_module_name& name, std::unique_ptr<Core> core);

 private:
  class Wiring;

  void end_of_elaboration() override;
  void evaluate();

  std::unique_ptr<Wiring> wiring_;
};

}  // namespace roundfold::systemc
