// roundfold worker
#include "app/cli/subcommand.hpp"
#include "app/measure/sweep/job_folder.hpp"

namespace roundfold {
namespace {

struct WorkerFlags {
  std::string file;
  std::optional<std::uint64_t> task;
};

ExitCode worker_command(const WorkerFlags& flags) {
  run_job(flags.file, flags.task.value_or(0));
  return ExitCode::done;
}

}  // namespace

void declare_worker(CommandLine& commands) {
  auto [command, flags] =
      commands.add("worker", "Run one job of a sweep; Slurm calls this", worker_command);
  constexpr std::uint64_t most_tasks = 1'000'000;
  command.required_text("FILE", flags.file, "", "The jobs of one array");
  command.number("TASK", flags.task, 0, most_tasks, "Which of them");
}

}  // namespace roundfold
