// Runs every point of a plan. A point that fails is a row that says so, and the rest go on.
#pragma once

#include "app/measure/plan.hpp"
#include "app/measure/row.hpp"
#include "app/measure/sweep/executor.hpp"

namespace roundfold {

struct SweepResult {
  Rows rows;  // hardware, software and what had failed already, in the order of the plan
  ExitCode exit_code = ExitCode::done;
};

using RowListener = std::function<void(const Row&)>;  // called on any thread

// Throws ToolError before any work if a tool is missing, and Interrupted.
SweepResult run_sweep(const Cache& cache, const Plan& plan, const ExecutorOptions& options,
                      const RowListener& on_row = {});

}  // namespace roundfold
