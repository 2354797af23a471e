// The register-transfer models of rf_serpent and rf_serpent_folded.
#pragma once

#include <cstddef>
#include <memory>

#include "models/cycle/core.hpp"
#include "models/reference/serpent.hpp"

namespace roundfold::serpent {

struct CoreShape {
  std::size_t unroll = 1;  // all the rounds, for the full pipeline
  std::size_t stages = 1;
  std::size_t width = 128;
  bool both_directions = false;
  bool stored_keys = false;

  [[nodiscard]] bool folded() const { return width < 128; }
  [[nodiscard]] bool looped() const { return unroll < rounds; }
  [[nodiscard]] std::size_t steps_per_stage() const { return unroll / stages; }

  // Zeros go to each subkey's place in RAM, and then into the RAM's output register.
  [[nodiscard]] std::size_t wipe_cycles() const {
    if (!stored_keys || !looped()) return 0;
    return (rounds + 1) * (folded() ? 128 / width + 1 : 1) + 1;
  }
};

std::unique_ptr<Core> make_wide_model(const CoreShape& shape);
std::unique_ptr<Core> make_folded_model(const CoreShape& shape);

}  // namespace roundfold::serpent
