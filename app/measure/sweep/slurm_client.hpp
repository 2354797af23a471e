// Slurm's commands, for the jobs of one name. All throw ToolError.
#pragma once

#include <map>

#include "app/measure/sweep/needs.hpp"

namespace roundfold {

// sbatch said no, to these jobs or to any.
struct SlurmRefusal : ToolError {
  using ToolError::ToolError;

  // To so many at once.
  [[nodiscard]] bool is_of_number() const;
};

// The controller did not answer, which may pass.
struct SlurmSilence : ToolError {
  using ToolError::ToolError;
};

struct SlurmState {
  std::string name;  // such as PENDING; empty for a job that the queue does not list
  int exit_code = 0;
  std::string node{};
  std::string reason{};

  [[nodiscard]] bool has_ended() const;
};

// Throws InputError unless it is one long option that the sweep can leave to the user.
void require_sbatch_option(const std::string& option);

class SlurmClient {
 public:
  SlurmClient(std::string job_name, Strings sbatch_options);

  [[nodiscard]] std::size_t most_array_tasks() const;

  // Tasks 0 to `tasks` - 1. Returns the array's id.
  [[nodiscard]] std::string submit(const fs::path& script, std::size_t tasks, std::size_t at_once,
                                   const Needs& needs) const;

  // Returns whether Slurm allowed it.
  [[nodiscard]] bool set_throttle(const std::string& array, std::size_t at_once) const;

  // By ARRAY_TASK, as in 12_3.
  [[nodiscard]] std::map<std::string, SlurmState> states() const;

  // Works after an interrupt too.
  void cancel_all() const;

 private:
  std::string job_name_;
  Strings sbatch_options_;
  Tool sbatch_;
  Tool squeue_;
  Tool scancel_;
  Tool scontrol_;
};

}  // namespace roundfold
