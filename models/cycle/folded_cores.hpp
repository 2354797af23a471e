// The register-transfer models of rf_threefish_folded and rf_skein_folded.
#pragma once

#include <memory>

#include "models/cycle/core.hpp"
#include "models/cycle/folded_operation.hpp"

namespace roundfold::folded {

std::unique_ptr<Core> make_threefish_model(const Geometry& geometry, bool both_directions);
std::unique_ptr<Core> make_skein_model(const Geometry& geometry, std::size_t digest_bits, bool mac);

}  // namespace roundfold::folded
