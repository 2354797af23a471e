// Jobs on threads of this process, as many as its processors and memory allow.
#include "app/measure/sweep/executor.hpp"
#include "support/resources.hpp"
#include "support/work_queue.hpp"

namespace roundfold {
namespace {

class LocalExecutor : public Executor {
 public:
  LocalExecutor(const Cache& cache, const Plan& plan, int jobs, Progress& progress)
      : cache_(cache), plan_(plan), jobs_(jobs), progress_(progress) {}

  [[nodiscard]] HardwareRun run_of(const HardwarePoint& point) const override {
    return {cache_, point, plan_.options};
  }

  void add(Task task) override {
    const auto perform = [this, task] {
      progress_.start(title_of(*task.point));
      task.done(attempt(task.work));
    };
    if (task.seed) return queue_.add_first(perform, task.needs.mebibytes);
    queue_.add(perform, task.needs.mebibytes);
  }

  void run() override { queue_.run(jobs_, usable_memory_bytes() / mebibyte); }

 private:
  const Cache& cache_;
  const Plan& plan_;
  int jobs_;
  Progress& progress_;
  WorkQueue queue_;
};

}  // namespace

std::unique_ptr<Executor> local_executor(const Cache& cache, const Plan& plan,
                                         const ExecutorOptions& options, Progress& progress) {
  return std::make_unique<LocalExecutor>(cache, plan, options.jobs.value_or(usable_processors()),
                                         progress);
}

}  // namespace roundfold
