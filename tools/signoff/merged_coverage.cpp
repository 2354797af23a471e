#include "tools/signoff/merged_coverage.hpp"

#include "support/locations.hpp"
#include "support/work_queue.hpp"
#include "tools/signoff/subjects.hpp"

namespace roundfold::signoff {

MergedCoverage merged_coverage(const Strings& designs, std::uint64_t cases, int jobs) {
  const Cache cache(cache_folder());
  std::vector<SimulationResult> results(designs.size());
  WorkQueue queue;
  for (std::size_t i = 0; i < designs.size(); ++i) {
    queue.add([&, i] {
      const Subject subject = subject_named(designs[i]);
      results[i] = subject.run(cache, subject.rtl, {.cases = cases, .coverage = true});
      if (!results[i].ok()) throw CheckFailure(results[i].failure);
    });
  }
  queue.run(jobs);

  MergedCoverage merged;
  for (std::size_t i = 0; i < designs.size(); ++i) {
    const CodeCoverage& code = results[i].coverage.value();
    for (const auto& [point, count] : code.lines) merged.code.lines[point] += count;
    for (const SignalToggles& signal : code.toggles) {
      merged.code.toggles.push_back({designs[i] + " " + signal.name, signal.bits, signal.toggled});
    }
    for (const VisitedState& state : results[i].states) {
      merged.states.push_back({designs[i] + " " + state.name, state.came, state.missing});
    }
  }
  return merged;
}

}  // namespace roundfold::signoff
