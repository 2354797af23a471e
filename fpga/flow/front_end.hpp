// How Yosys reads a design: with its own parser, or with slang where that one falls short.
#pragma once

#include "fpga/devices/devices.hpp"
#include "fpga/flow/timed_step.hpp"
#include "fpga/sources/readable.hpp"

namespace roundfold {

// Reads the design as the module `core_module`, and goes on with some more commands.
class CoreScript {
 public:
  CoreScript(const TimedSteps& steps, const HdlSnapshot& hdl, const Device& device,
             std::string commands);

  // All that decides the result, besides the design's hash and Yosys's version.
  [[nodiscard]] std::string key() const;

  // Within a timed step. Throws Unmeasurable for a latch that the device cannot have, and for
  // another family's primitive.
  void run(Job& job) const;

 private:
  [[nodiscard]] std::string choose_reader(Job& job) const;
  void require_own_primitives(const Job& job) const;
  void name_latches(Job& job, const std::string& reader) const;

  const TimedSteps& steps_;
  const Device& device_;
  SynthesisSources sources_;
  std::string commands_;
};

}  // namespace roundfold
