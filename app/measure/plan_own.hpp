// The keys of a plan's table that name a user's own core or algorithm.
#pragma once

#include "app/measure/own_algorithm.hpp"
#include "app/measure/plan.hpp"
#include "support/plan_table.hpp"

namespace roundfold {

// Their paths are from the plan's folder.
std::optional<OwnCore> own_core_in(const PlanTable& table, const fs::path& folder);
OwnAlgorithm own_algorithm_in(const PlanTable& table, const fs::path& folder);

// With no sizes, since the model may yet fail to compile.
const Algorithm& named_only(const PlanValue& name, const OwnAlgorithm& own);

// What is wrong with a user's algorithm spoils only its own `rows`, which the plan then has as
// failed.
void load_or_fail(Plan& plan, const Algorithm& named, Rows rows, const std::function<void()>& load);

}  // namespace roundfold
