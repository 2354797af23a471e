// The folder in the cache through which a sweep talks to its jobs on other machines:
//
//   rtl/, own-HASH/          the sources as they were when the sweep began
//   N.json, N.sh             the jobs of array N, and its script
//   N-TASK.log, N-TASK.json  what one job printed, and its result
#pragma once

#include "app/measure/sweep/job_files.hpp"
#include "support/cache_workspace.hpp"

namespace roundfold {

// The exit code of a script whose node cannot see the folder.
inline constexpr int folder_not_shared = 97;

class JobFolder {
 public:
  // Throws InputError if a source cannot be read.
  JobFolder(const Cache& cache, const Plan& plan);

  [[nodiscard]] const fs::path& path() const { return workspace_.folder(); }

  // The plan's, but with the copied sources.
  [[nodiscard]] const HardwareOptions& options() const { return options_; }

  // Returns the script.
  [[nodiscard]] fs::path write_array(int array, const std::vector<const Task*>& tasks) const;

  [[nodiscard]] std::optional<JobResult> result(int array, std::size_t task) const;

  // Nothing if the job never began to write one.
  [[nodiscard]] std::optional<std::string> end_of_log(int array, std::size_t task) const;

 private:
  void copy_sources(const Plan& plan) const;

  const Cache& cache_;
  CacheWorkspace workspace_;
  fs::path users_rtl_;
  HardwareOptions options_;
  fs::path program_;
};

// On a node: does a job of the array in `file`, and writes its result. Throws ToolError, and writes
// none, if one of its tools was killed.
void run_job(const fs::path& file, std::size_t task);

}  // namespace roundfold
