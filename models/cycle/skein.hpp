// The register-transfer model of rf_skein.
#pragma once

#include <cstddef>
#include <memory>

#include "models/cycle/core.hpp"

namespace roundfold::skein {

// The parameters of rf_skein.
struct CoreShape {
  std::size_t state_bits = 256;
  std::size_t unroll = 1;
  std::size_t stages = 1;
  std::size_t digest_bits = 256;
  bool mac = false;
  bool mask_output = true;

  [[nodiscard]] std::size_t injections() const { return (unroll + 3) / 4; }

  // Rounds and injections. Each can have a stage of its own, so this is also the most stages.
  [[nodiscard]] std::size_t steps() const { return unroll + injections(); }

  // Whether a register stands before a step.
  [[nodiscard]] bool registered(std::size_t step) const;
};

std::unique_ptr<Core> make_cycle_model(const CoreShape& shape);

}  // namespace roundfold::skein
