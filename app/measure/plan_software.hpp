// Expands a plan's [[software]] tables into points.
#pragma once

#include "app/measure/plan.hpp"
#include "support/plan_table.hpp"

namespace roundfold {

// `folder` is the plan's. Throws InputError.
void add_software(Plan& plan, const std::vector<PlanTable>& tables, const fs::path& folder);

}  // namespace roundfold
