// The register-transfer model of rf_threefish_folded_engine.
#pragma once

#include "models/cycle/folded_datapath.hpp"
#include "models/cycle/folded_sequencer.hpp"

namespace roundfold::folded {

class Engine {
 public:
  // The inputs that may depend on the core's ports.
  struct Wires {
    bool clear = false;
    bool starved = false;
    Slice data = 0;
    bool out_ready = false;
  };

  Engine(const Geometry& geometry, std::size_t result_bits);

  [[nodiscard]] bool done() const { return now_.done_q; }
  [[nodiscard]] bool wanted() const { return now_.pacing_q; }
  [[nodiscard]] std::size_t word() const { return sequencer_.word(); }
  [[nodiscard]] std::size_t slice() const { return now_.slice_q; }
  void drive_output_channel(Outputs& outputs) const;

  // The ports that both folded cores have.
  [[nodiscard]] PortWidths shared_ports() const;

  [[nodiscard]] std::string describe(const Request& request) const {
    return sequencer_.describe(request);
  }

  void add_probes(const ProbeScope& scope) const;
  void clock(const Request& request, const Wires& wires);

 private:
  struct Registers {
    std::uint8_t clock_q = 0b001;
    std::uint8_t slice_q = 0;
    bool streaming_q = false;
    bool pacing_q = false;
    bool turn_q = false;
    bool done_q = false;
    bool fetching_q = false;
    bool fetching_last_q = false;
    bool blocked_q = false;
    bool out_valid_q = false;
    bool out_last_q = false;
    Slice out_data_q = 0;
  };

  [[nodiscard]] Slice immediate(const Request& request, const Operation& operation,
                                Slice data) const;
  void pace(bool paced, bool paced_issue, Registers& next) const;
  void emit(const Request& request, bool paced_issue, bool out_ready, Registers& next) const;

  Geometry geometry_;
  std::size_t result_bits_;
  Sequencer sequencer_;
  Datapath datapath_;
  Registers now_;
  bool wiped_ = false;  // not a register: whether those that have no reset are known yet
};

}  // namespace roundfold::folded
