// What Threefish and Skein share when `width` folds them: the parameters, and the engine.
#pragma once

#include <optional>

#include "models/cycle/folded_cores.hpp"
#include "verif/record/design.hpp"

namespace roundfold::folded {

Parameter width_parameter(const Design& so_far);

Parameter mixes_parameter(const Design& so_far);

// Which only a core that is not folded needs.
Parameter mask_parameter(const Design& so_far);

// Nothing, if the design's datapath is a whole block wide.
std::optional<Geometry> geometry_of(const Design& design);

// Packages first.
std::vector<fs::path> engine_files(const fs::path& rtl_folder);

// From a reset or wipe to the first clock on which a core is ready. A hash `chains` its blocks,
// and without a key also prepares its first chaining value.
std::size_t wipe_cycles(const Geometry& geometry, bool chains, bool hashes_configuration);

}  // namespace roundfold::folded
