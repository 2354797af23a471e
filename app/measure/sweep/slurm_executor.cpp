// Jobs as Slurm arrays. They fill the shared cache, and the sweep then reads their work from it, so
// it makes its rows just as a local one does.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <list>
#include <set>
#include <thread>

#include "app/measure/sweep/job_folder.hpp"
#include "app/measure/sweep/slurm_client.hpp"
#include "support/interrupt.hpp"
#include "support/work_queue.hpp"

namespace roundfold {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int most_tries = 3;
constexpr auto longest_silence = 10min;
// NFS may go on for a minute saying that a file is absent.
constexpr auto longest_file_delay = 70s;

struct SlurmJob {
  Task task;
  int tries = 0;
  std::string last_loss{};
  std::optional<Clock::time_point> ended{};
};

struct Array {
  int number;
  std::string id;
  std::size_t throttle;
  std::map<std::size_t, SlurmJob> jobs;  // by task id, until each is settled
};

// Slurm's controller serves many users, so the longer a sweep runs, the less often it asks.
void pause_after(Clock::duration elapsed) {
  const auto until = Clock::now() + std::clamp<Clock::duration>(elapsed / 30, 250ms, 30s);
  while (Clock::now() < until) {
    throw_if_interrupted();
    std::this_thread::sleep_for(50ms);
  }
}

std::string node_of(const SlurmState& state) {
  return state.node.empty() ? "a node" : "node " + state.node;
}

class SlurmExecutor : public Executor {
 public:
  SlurmExecutor(const Cache& cache, const Plan& plan, const ExecutorOptions& options,
                Progress& progress)
      : cache_(cache.without_making()),
        folder_(cache_, plan),
        client_(folder_.path().filename(), options.sbatch_options),
        progress_(progress),
        slots_(static_cast<std::size_t>(options.jobs.value_or(most_jobs))),
        array_size_(client_.most_array_tasks()) {}

  [[nodiscard]] HardwareRun run_of(const HardwarePoint& point) const override {
    return {cache_, point, folder_.options()};
  }

  void add(Task task) override {
    // An array has one size of job, so sizes must be few.
    task.needs.mebibytes = std::bit_ceil(task.needs.mebibytes);
    added_.push_back(std::move(task));
  }

  void run() override {
    try {
      run_all();
    } catch (...) {
      cancel();
      throw;
    }
  }

 private:
  void run_all() {
    const auto start = Clock::now();
    auto last_answer = start;
    while (true) {
      try {
        if (!arrays_.empty()) collect();
        look_up_added();
        if (arrays_.empty() && waiting_.empty()) return;
        fill_slots();
        last_answer = Clock::now();
      } catch (const SlurmSilence& silence) {
        if (Clock::now() - last_answer > longest_silence) throw;
        tell_once(fmt::format("{}\n  the sweep waits up to {} minutes for it", silence.what(),
                              longest_silence.count()));
      }
      pause_after(Clock::now() - start);
    }
  }

  void cancel() {
    if (arrays_written_ == 0) return;
    try {
      client_.cancel_all();
    } catch (const Error& error) {
      progress_.tell(error.what());
    }
  }

  void tell_once(const std::string& text) {
    if (told_.insert(text).second) progress_.tell(text);
  }

  static bool finish_from_cache(const Task& task) {
    std::optional<Failure> failure;
    try {
      failure = attempt(task.work);
    } catch (const CacheMiss&) {
      return false;
    }
    task.done(failure);
    return true;
  }

  void look_up_added() {
    for (; !added_.empty(); added_.pop_front()) {
      throw_if_interrupted();
      if (!finish_from_cache(added_.front())) waiting_.push_back({std::move(added_.front())});
    }
  }

  // The throttles of all arrays add up to no more than --jobs.
  [[nodiscard]] std::size_t free_slots() const {
    std::size_t taken = 0;
    for (const Array& array : arrays_) taken += std::min(array.throttle, array.jobs.size());
    return slots_ - taken;
  }

  void fill_slots() {
    for (Array& array : arrays_) {
      const std::size_t throttle = std::min(array.jobs.size(), array.throttle + free_slots());
      if (throttle > array.throttle && client_.set_throttle(array.id, throttle)) {
        array.throttle = throttle;
      }
    }
    while (!waiting_.empty() && free_slots() > 0 && submit_array()) continue;
  }

  using Batch = std::vector<std::list<SlurmJob>::iterator>;

  // The first waiting job, and others like it.
  Batch next_batch() {
    const SlurmJob& first = waiting_.front();
    Batch batch;
    for (auto job = waiting_.begin(); job != waiting_.end() && batch.size() < array_size_; ++job) {
      if (job->task.needs == first.task.needs && job->tries == first.tries) batch.push_back(job);
    }
    return batch;
  }

  // Returns whether it is worth trying another now.
  bool submit_array() {
    const Batch batch = next_batch();
    std::vector<const Task*> tasks;
    tasks.reserve(batch.size());
    for (const auto& job : batch) tasks.push_back(&job->task);
    Array array{++arrays_written_, "", std::min(batch.size(), free_slots()), {}};
    const Needs needs = tasks.front()->needs;
    try {
      const fs::path script = folder_.write_array(array.number, tasks);
      array.id = client_.submit(script, tasks.size(), array.throttle, needs);
    } catch (const SlurmRefusal& refusal) {
      return cope_with(refusal, batch);
    }
    progress_.tell(fmt::format("Slurm array {}: {} of {} MiB and up to {} minutes", array.id,
                               counted(tasks.size(), "job"), needs.mebibytes, needs.time.count()));
    for (const auto& job : batch) {
      array.jobs.emplace(array.jobs.size(), std::move(*job));
      waiting_.erase(job);
    }
    arrays_.push_back(std::move(array));
    return true;
  }

  bool cope_with(const SlurmRefusal& refusal, const Batch& batch) {
    if (refusal.is_of_number() && !arrays_.empty()) return false;
    if (refusal.is_of_number() && batch.size() > 1) {
      array_size_ = batch.size() / 2;
      return true;
    }
    if (batch.front()->tries == 0) {
      throw ToolError(std::string(refusal.what()) +
                      "\n  --partition, --account and --sbatch-option change what is asked for");
    }
    // A second try may ask for more than any node has.
    for (const auto& job : batch) {
      job->task.done(Failure{ExitCode::tool_failed,
                             fmt::format("{}; then {}", job->last_loss, refusal.what())});
      waiting_.erase(job);
    }
    return true;
  }

  void collect() {
    // Before any result is looked for, so that a job that has ended has written its own.
    std::map<std::string, SlurmState> states = client_.states();
    std::size_t running = 0;
    std::size_t queued = waiting_.size();
    for (Array& array : arrays_) {
      for (auto job = array.jobs.begin(); job != array.jobs.end();) {
        throw_if_interrupted();
        const SlurmState& state = states[fmt::format("{}_{}", array.id, job->first)];
        const bool is_settled = state.has_ended() && settle(array, job->first, state);
        job = is_settled ? array.jobs.erase(job) : std::next(job);
        if (state.name == "PENDING") explain_wait(state);
        if (!is_settled) ++(state.name == "PENDING" ? queued : running);
      }
    }
    arrays_.remove_if([](const Array& array) { return array.jobs.empty(); });
    progress_.set_status(fmt::format("{} running, {} waiting", counted(running, "job"), queued));
  }

  // For some reasons, such as a partition's limit on time, a job would wait for ever.
  void explain_wait(const SlurmState& state) {
    if (contains({"None", "Priority", "Resources", "JobArrayTaskLimit"}, state.reason)) return;
    tell_once("Slurm keeps jobs waiting, for the reason " + state.reason);
  }

  // Returns false to wait for files that should be there.
  bool settle(Array& array, std::size_t index, const SlurmState& state) {
    SlurmJob& job = array.jobs.at(index);
    const std::optional<JobResult> result = folder_.result(array.number, index);
    if (result && result->failure) {
      const Failure& failure = *result->failure;
      if (result->ends_sweep) throw Error(failure.code, cannot_run(state, failure.message));
      // What came before the step that failed is in the cache, and belongs in the row.
      if (!finish_from_cache(job.task)) job.task.done(failure);
      return true;
    }
    if (result && finish_from_cache(job.task)) return true;

    if (!job.ended) job.ended = Clock::now();
    const bool has_succeeded = result || state.name == "COMPLETED";
    if (has_succeeded && Clock::now() - *job.ended < longest_file_delay) return false;

    const std::optional<std::string> log = folder_.end_of_log(array.number, index);
    require_usable_node(state, log.value_or(""));
    job.last_loss = fmt::format("Slurm job {}_{} {}", array.id, index, describe_loss(state, log));
    try_again(std::move(job), state);
    return true;
  }

  static std::string cannot_run(const SlurmState& state, const std::string& why) {
    return fmt::format("{} cannot run the sweep's jobs: {}", node_of(state), why);
  }

  void require_usable_node(const SlurmState& state, const std::string& log) const {
    if (state.name != "FAILED") return;
    if (state.exit_code == folder_not_shared) {
      throw ToolError(cannot_run(
          state, fmt::format("it cannot write to the cache {}; set ROUNDFOLD_CACHE to a folder "
                             "that all nodes share",
                             cache_.root().string())));
    }
    const bool program_did_not_start = state.exit_code == 126 || state.exit_code == 127;
    if (!program_did_not_start) return;
    throw ToolError(cannot_run(
        state, "roundfold and its libraries must be at the same paths on all nodes\n  " + log));
  }

  static std::string describe_loss(const SlurmState& state, const std::optional<std::string>& log) {
    if (state.name.empty() && !log) {
      return "left no trace: it was cancelled while pending, or its node lacks the cache";
    }
    std::string text = state.name.empty() ? "left the queue" : "ended as " + state.name;
    if (!state.node.empty()) text += " on " + state.node;
    text += " without a result";
    return log && !log->empty() ? fmt::format("{}: {}", text, *log) : text;
  }

  void try_again(SlurmJob job, const SlurmState& state) {
    if (++job.tries == most_tries) {
      return job.task.done(Failure{ExitCode::tool_failed,
                                   fmt::format("tried {} times; {}", most_tries, job.last_loss)});
    }
    progress_.tell(
        fmt::format("{}: trying again, since {}", title_of(*job.task.point), job.last_loss));
    if (state.name == "OUT_OF_MEMORY") job.task.needs.mebibytes *= 2;
    if (state.name == "TIMEOUT") job.task.needs.time *= 2;
    job.ended.reset();
    waiting_.push_front(std::move(job));
  }

  Cache cache_;
  JobFolder folder_;
  SlurmClient client_;
  Progress& progress_;
  std::size_t slots_;
  std::size_t array_size_;

  std::deque<Task> added_;
  std::list<SlurmJob> waiting_;
  std::list<Array> arrays_;
  int arrays_written_ = 0;
  std::set<std::string> told_;
};

}  // namespace

std::unique_ptr<Executor> slurm_executor(const Cache& cache, const Plan& plan,
                                         const ExecutorOptions& options, Progress& progress) {
  return std::make_unique<SlurmExecutor>(cache, plan, options, progress);
}

}  // namespace roundfold
