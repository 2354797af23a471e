#include "fpga/flow/timed_step.hpp"

namespace roundfold {
namespace {

constexpr const char* timed_out = "timed_out_after_seconds";

struct OutOfTime {};

}  // namespace

std::optional<CacheEntry> TimedSteps::obtain(const std::string& kind, const Json& inputs,
                                             const Cache::Make& make) const {
  const auto make_in_time = [&](Job& job) -> Json {
    try {
      return make(job);
    } catch (const OutOfTime&) {
      return {{timed_out, limit_.count()}};
    } catch (const Json::exception& error) {
      throw JobFailure("a tool's report in the " + kind +
                       " step is not as expected: " + error.what());
    }
  };
  const auto is_usable = [&](const Json& result) {
    return result.value(timed_out, limit_.count()) >= limit_.count();
  };
  CacheEntry entry = cache_.obtain(kind, inputs, make_in_time, is_usable);
  if (entry.result.contains(timed_out)) return std::nullopt;
  return entry;
}

Completion TimedSteps::try_run(Job& job, const Tool& tool, Step step) const {
  step.time_limit = limit_;
  const Completion completion = job.try_run(tool, step);
  if (completion.ending == Completion::Ending::timed_out) throw OutOfTime{};
  return completion;
}

void TimedSteps::run(Job& job, const Tool& tool, const Step& step) const {
  const Completion completion = try_run(job, tool, step);
  if (!completion.succeeded()) throw job.failure(tool, step, completion);
}

Json read_report(const Job& job, const std::string& name) { return Json::parse(job.read(name)); }

}  // namespace roundfold
