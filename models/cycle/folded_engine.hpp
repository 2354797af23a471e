// The register-transfer model of rf_threefish_folded_engine.
#pragma once

#include "models/cycle/folded_machine.hpp"

namespace roundfold::folded {

class Engine {
 public:
  // The inputs that may depend on the core's ports.
  struct Wires {
    bool clear = false;
    bool starved = false;
    bool refused = false;
    Slice data = 0;
    bool out_ready = false;
  };

  Engine(const Geometry& geometry, std::size_t result_bits, bool chains);

  [[nodiscard]] bool done() const { return machine_->done(); }
  [[nodiscard]] bool wanted() const { return machine_->wanted(); }
  [[nodiscard]] std::size_t word() const { return machine_->beat() / geometry_.slices(); }
  [[nodiscard]] std::size_t slice() const { return machine_->beat() % geometry_.slices(); }
  void drive_output_channel(Outputs& outputs) const;

  [[nodiscard]] std::string describe(const Request& request) const {
    return machine_->describe(request);
  }

  void add_probes(const ProbeScope& scope) const;
  void clock(const Request& request, const Wires& wires);

 private:
  struct Registers {
    bool fetching_q = false;
    bool fetching_last_q = false;
    bool blocked_q = false;
    bool out_valid_q = false;
    bool out_last_q = false;
    bool out_error_q = false;
    Slice out_data_q = 0;
  };

  [[nodiscard]] Registers emit(const Request& request, bool issue, const Wires& wires) const;

  Geometry geometry_;
  std::size_t result_bits_;
  std::unique_ptr<Machine> machine_;
  Registers now_;
  bool wiped_ = false;  // not a register: whether those that have no reset are known yet
};

}  // namespace roundfold::folded
