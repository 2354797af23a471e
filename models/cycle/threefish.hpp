// The register-transfer model of rf_threefish.
#pragma once

#include <cstddef>
#include <memory>

#include "models/cycle/core.hpp"

namespace roundfold::threefish {

// The parameters of rf_threefish.
struct CoreShape {
  static constexpr std::size_t unroll_all = 0;

  std::size_t block_bits = 256;
  std::size_t unroll = 1;
  std::size_t stages = 1;
  bool both_directions = false;
  bool mask_output = true;

  [[nodiscard]] bool looped() const { return unroll != unroll_all; }
  [[nodiscard]] std::size_t rounds() const { return block_bits == 1024 ? 80 : 72; }
  [[nodiscard]] std::size_t laid_out_rounds() const { return looped() ? unroll : rounds(); }

  [[nodiscard]] std::size_t injections() const {
    return looped() ? (unroll + 3) / 4 : rounds() / 4 + 1;
  }

  // Rounds and injections. Each can have a stage of its own, so this is also the most stages.
  [[nodiscard]] std::size_t steps() const { return laid_out_rounds() + injections(); }

  // Whether a register stands before a step, or, for `steps()`, after the last.
  [[nodiscard]] bool registered(std::size_t step) const;
};

std::unique_ptr<Core> make_cycle_model(const CoreShape& shape);

}  // namespace roundfold::threefish
