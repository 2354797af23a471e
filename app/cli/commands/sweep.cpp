// synth and sweep, which run one point or a plan of them, and worker, which runs a job of a sweep.
#include "app/measure/sweep.hpp"

#include <fmt/format.h>

#include "app/cli/commands/subject.hpp"
#include "app/cli/dry_run.hpp"
#include "app/measure/checkpoint.hpp"
#include "app/measure/describe.hpp"
#include "app/measure/executors/job_folder.hpp"
#include "app/measure/executors/slurm_client.hpp"
#include "app/measure/precedence.hpp"
#include "app/measure/results_folder.hpp"
#include "app/report/figure.hpp"
#include "app/report/publish.hpp"
#include "support/locations.hpp"

namespace roundfold {
namespace {

Plan with_flags(Plan plan, const Arguments& arguments) {
  if (arguments.timeout_seconds > 0) {
    plan.options.time_limit = std::chrono::seconds(arguments.timeout_seconds);
  }
  plan.options.simulation.rtl_folder = arguments.rtl_folder;
  return plan;
}

ExecutorOptions executor_options(const Arguments& arguments) {
  require_known("executor", arguments.executor, {"local", "slurm"});
  ExecutorOptions options{.slurm = arguments.executor == "slurm"};
  if (arguments.jobs > 0) options.jobs = static_cast<int>(arguments.jobs);
  for (const std::string flag : {"--partition", "--account"}) {
    if (arguments.has(flag)) options.sbatch_options.push_back(flag + "=" + arguments.text(flag));
  }
  for (const std::string& option : arguments.sbatch_options) {
    at_place("--sbatch-option", [&] { require_sbatch_option(option); });
    options.sbatch_options.push_back(option);
  }
  if (options.slurm || options.sbatch_options.empty()) return options;
  throw InputError("--partition, --account and --sbatch-option go with --executor slurm");
}

SweepResult run_plan(const Plan& plan, const Arguments& arguments, const RowListener& on_row = {}) {
  return run_sweep(Cache(cache_folder()), plan, executor_options(arguments), on_row);
}

SweepResult run_what_is_left(const Resumption& resumption, const Arguments& arguments,
                             const fs::path& folder) {
  Checkpoint checkpoint(folder);
  SweepResult result =
      run_plan(resumption.left(), arguments, [&](const Row& row) { checkpoint.add(row); });
  result.rows = resumption.completed_by(std::move(result.rows));
  return result;
}

void tell_what_became_of_earlier_rows(const Merger& merger, const fs::path& folder) {
  for (const Row& row : merger.upheld) {
    fmt::print(stderr, "The earlier row of {} ({}) stays, since this run found out less\n",
               row.subject(), setting_of(row));
  }
  if (merger.replaced.empty()) return;
  fmt::print(stderr, "Measured again: {}, whose earlier figures are now in {}\n",
             counted(merger.replaced.size(), "row"), (folder / replaced_rows_file).string());
}

}  // namespace

ExitCode synth_command(const Arguments& arguments) {
  if (arguments.device.empty())
    throw InputError("--device is required; use " + one_of(device_names()));
  const Device* device = at_place("--device", [&] { return &device_named(arguments.device); });
  const HardwarePoint point{.design = std::make_shared<const Design>(design_of(arguments)),
                            .device = device,
                            .seeds = static_cast<int>(arguments.seeds)};
  const SweepResult result =
      run_plan(with_flags({.name = "synth", .hardware = {point}}, arguments), arguments);
  print_row(result.rows.front(), arguments.json);
  return result.exit_code;
}

ExitCode sweep_command(const Arguments& arguments) {
  executor_options(arguments);  // for its errors, which come before any work
  const bool is_dry = arguments.has("--dry-run");
  const bool resumes = arguments.has("--resume");
  const OwnCores own_cores = is_dry ? OwnCores::unchecked : OwnCores::checked;
  const Plan plan = with_flags(load_plan(arguments.subject, own_cores), arguments);
  const fs::path folder = arguments.out_folder.empty() ? fs::path("results") / plan.name
                                                       : fs::path(arguments.out_folder);
  const Rows earlier = rows_stored_in(folder);
  const Resumption resumption(plan, resumes ? earlier : Rows{});
  if (is_dry) {
    print_dry_run(resumption, arguments.json);
    return ExitCode::done;
  }
  // Better to learn of these now than after hours of routing.
  find_tool(gnuplot_spec);
  require_usable_for_results(folder);

  if (resumes) {
    fmt::print(stderr, "{} kept, {} to run\n", counted(resumption.kept(), "row"),
               counted(resumption.reasons().size(), "point"));
  }
  const SweepResult result = run_what_is_left(resumption, arguments, folder);

  // The lock is held while it draws, so that of sweeps at once, the last draws the rows of all.
  ResultsFolder stored(folder);
  stored.add(result.rows);
  tell_what_became_of_earlier_rows(merge_into(earlier, result.rows), folder);
  draw_report(stored.rows(), folder);
  print_rows(result.rows, arguments.json);
  announce_report(folder);
  return result.exit_code;
}

ExitCode worker_command(const Arguments& arguments) {
  constexpr std::uint64_t most_tasks = 1'000'000;
  run_job(arguments.subject, arguments.number("TASK", 0, most_tasks).value_or(0));
  return ExitCode::done;
}

}  // namespace roundfold
