// The record of a user's own algorithm. Each lasts as long as the program, as ours do.
#pragma once

#include "verif/model/model_sources.hpp"
#include "verif/record/design.hpp"

namespace roundfold {

// Compiles and tries the model. `namesake` is our algorithm of that name, if there is one, whose
// known answers it then has. Throws ModelError and CheckFailure.
const Algorithm& record_of_model(const std::string& name, ModelSources sources,
                                 const Algorithm* namesake);

// Throws InputError.
Origin read_vector_origin(const std::vector<fs::path>& files);

using CoreOf = std::function<Design(const Algorithm&)>;

// For an algorithm that only vector files describe. Its reference is a second copy of the core,
// which is never stalled or reset, and so is worth nothing until the core has passed those files.
// Throws what `core_of` does, and InputError.
const Algorithm& record_of_vectors(const std::string& name, const Origin& origin,
                                   const ReadOptions& options, const CoreOf& core_of);

// With no sizes and no reference, which is enough to name a design.
const Algorithm& record_of_name(const std::string& name, const Origin& origin);

}  // namespace roundfold
