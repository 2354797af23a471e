// Replays a run under Icarus, where registers and RAMs start unknown and idle data inputs are too.
#pragma once

#include <fstream>

#include "fpga/sources/vhdl_tools.hpp"
#include "models/cycle/core.hpp"
#include "support/hdl.hpp"
#include "support/scratch_folder.hpp"
#include "support/tool.hpp"
#include "verif/bench/ports.hpp"

namespace roundfold {

// Passes a core's ports through, and keeps their values on every clock.
class FourStateReplay final : public Core {
 public:
  explicit FourStateReplay(Core& core);

  [[nodiscard]] PortWidths ports() const override { return core_.ports(); }
  [[nodiscard]] std::vector<Probe> probes() const override { return core_.probes(); }
  [[nodiscard]] const Outputs& outputs() const override { return core_.outputs(); }
  void settle(const Inputs& inputs) override;
  void clock() override;

  // Which outputs may be unknown while out_valid_o is low.
  enum class MayBeUnknown { data, all_of_the_beat };

  // Throws DifferenceFound at the first output that is unknown, or not what it was before.
  void replay(const HdlSnapshot& given, MayBeUnknown excused);

  // The module rf_replay, which `replay` runs.
  [[nodiscard]] std::string bench(const HdlDesign& hdl, MayBeUnknown excused) const;

 private:
  struct Port {
    PortField field;
    std::size_t bits;
    bool is_input;
  };

  Core& core_;
  const Tool& iverilog_ = find_tool(iverilog_spec);
  const Tool& vvp_ = find_tool(vvp_spec);
  std::vector<Port> ports_;
  ScratchFolder scratch_;
  std::ofstream recording_;
  Inputs inputs_;
  std::uint64_t cycles_ = 0;
};

}  // namespace roundfold
