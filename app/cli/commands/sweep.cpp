// roundfold sweep
#include "app/measure/sweep/sweep.hpp"

#include <fmt/format.h>

#include "app/cli/dry_run.hpp"
#include "app/cli/shared_flags.hpp"
#include "app/measure/checkpoint.hpp"
#include "app/measure/describe.hpp"
#include "app/measure/precedence.hpp"
#include "app/measure/results_folder.hpp"
#include "app/measure/sweep/slurm_client.hpp"
#include "app/report/figure.hpp"
#include "app/report/publish.hpp"
#include "support/locations.hpp"
#include "support/work_queue.hpp"

namespace roundfold {
namespace {

struct SweepFlags {
  std::string plan;
  std::string out_folder;
  bool resume = false;
  bool dry_run = false;
  std::string executor = "local";
  TextFlag partition;
  TextFlag account;
  Strings sbatch_options;
  std::optional<std::uint64_t> jobs;
  std::optional<std::uint64_t> timeout_seconds;
  std::string rtl_folder;
  bool json = false;
};

Plan with_flags(Plan plan, const SweepFlags& flags) {
  if (flags.timeout_seconds) plan.options.time_limit = std::chrono::seconds(*flags.timeout_seconds);
  plan.options.simulation.rtl_folder = flags.rtl_folder;
  return plan;
}

ExecutorOptions executor_options(const SweepFlags& flags) {
  require_known("executor", flags.executor, {"local", "slurm"});
  ExecutorOptions options{.slurm = flags.executor == "slurm"};
  if (flags.jobs) options.jobs = static_cast<int>(*flags.jobs);
  for (const TextFlag* flag : {&flags.partition, &flags.account}) {
    if (*flag) options.sbatch_options.push_back(flag->name + "=" + flag->text);
  }
  for (const std::string& option : flags.sbatch_options) {
    at_place("--sbatch-option", [&] { require_sbatch_option(option); });
    options.sbatch_options.push_back(option);
  }
  if (options.slurm || options.sbatch_options.empty()) return options;
  throw InputError("--partition, --account and --sbatch-option go with --executor slurm");
}

SweepResult run_what_is_left(const Resumption& resumption, const ExecutorOptions& executor,
                             const fs::path& folder) {
  Checkpoint checkpoint(folder);
  SweepResult result = run_sweep(Cache(cache_folder()), resumption.left(), executor,
                                 [&](const Row& row) { checkpoint.add(row); });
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

ExitCode sweep_command(const SweepFlags& flags) {
  const ExecutorOptions executor = executor_options(flags);
  const OwnCores own_cores = flags.dry_run ? OwnCores::unchecked : OwnCores::checked;
  const Plan plan = with_flags(load_plan(flags.plan, own_cores), flags);
  const fs::path folder =
      flags.out_folder.empty() ? fs::path("results") / plan.name : fs::path(flags.out_folder);
  const Rows earlier = rows_stored_in(folder);
  const Resumption resumption(plan, flags.resume ? earlier : Rows{});
  if (flags.dry_run) {
    print_dry_run(resumption, flags.json);
    return ExitCode::done;
  }
  // Better to learn of these now than after hours of routing.
  find_tool(gnuplot_spec);
  require_usable_for_results(folder);

  if (flags.resume) {
    fmt::print(stderr, "{} kept, {} to run\n", counted(resumption.kept(), "row"),
               counted(resumption.reasons().size(), "point"));
  }
  const SweepResult result = run_what_is_left(resumption, executor, folder);

  // The lock is held while it draws, so that of sweeps at once, the last draws the rows of all.
  ResultsFolder stored(folder);
  stored.add(result.rows);
  tell_what_became_of_earlier_rows(merge_into(earlier, result.rows), folder);
  draw_report(stored.rows(), folder);
  print_rows(result.rows, flags.json);
  announce_report(folder);
  return result.exit_code;
}

}  // namespace

void declare_sweep(CommandLine& commands) {
  auto [command, flags] = commands.add("sweep", "Run a plan and write its report", sweep_command);
  command.required_text("PLAN", flags.plan, "", "A TOML file, or the built-in plan quick or full");
  command.text("--out", flags.out_folder, "DIR", "Where the report goes (results/PLAN)");
  command.flag("--resume", flags.resume,
               "Keep the rows in DIR that still hold, and run only the rest");
  command.flag("--dry-run", flags.dry_run, "List the points that would run, and write nothing");
  command.text("--executor", flags.executor, "NAME", "What runs the jobs: local or slurm");
  command.text("--partition", flags.partition, "NAME", "Slurm's partition");
  command.text("--account", flags.account, "NAME", "Slurm's account");
  command.list("--sbatch-option", flags.sbatch_options, "OPTION",
               "Any other, such as --sbatch-option=--qos=long; it may be repeated");
  command.number(
      "--jobs", flags.jobs, 1, most_jobs,
      fmt::format("Jobs to run at once (one for each processor; {} on Slurm)", most_jobs));
  add_timeout(command, flags.timeout_seconds);
  add_rtl_folder(command, flags.rtl_folder);
}

}  // namespace roundfold
