// The register-transfer models of rf_hpc and rf_hpc_any.
#pragma once

#include <cstddef>
#include <memory>

#include "models/cycle/core.hpp"
#include "models/reference/hpc.hpp"

namespace roundfold::hpc {

struct CoreShape {
  std::size_t block_bits = 128;  // 0 for any size
  std::size_t stages = 1;
  std::size_t buffer_bits = 0;  // for any size
  bool both_directions = false;
  bool host_keys = false;
  Revision revision = Revision::v1999;

  [[nodiscard]] bool any_size() const { return block_bits == 0; }

  // From a reset or wipe until every RAM is clear.
  [[nodiscard]] std::size_t wipe_cycles() const;
};

std::unique_ptr<Core> make_model(const CoreShape& shape);

}  // namespace roundfold::hpc
