// roundfold-signoff: the checks of the bench itself that are too long for the tests.
#include <fmt/format.h>

#include <algorithm>

#include "app/report/coverage_report.hpp"
#include "support/interrupt.hpp"
#include "support/work_queue.hpp"
#include "tools/signoff/designs.hpp"
#include "tools/signoff/merged_coverage.hpp"
#include "tools/signoff/mutation.hpp"

namespace roundfold::signoff {
namespace {

constexpr const char* usage = R"(usage: roundfold-signoff coverage [cores|wrappers]
       roundfold-signoff mutation [cores|wrappers] [FAULTS_PER_FAMILY [SEED]])";

constexpr std::size_t usual_faults_per_family = 60;

bool check_core_coverage() {
  const Strings designs = telling_designs_first();
  const MergedCoverage merged = merged_coverage(designs, default_cases, usable_processors());
  const Json coverage = coverage_json(merged.code, merged.states);
  fmt::print("{}\n{}", counted(designs.size(), "design"), coverage_text(coverage));
  return coverage.at("line").at("missed").empty() && coverage.at("state").at("missed").empty();
}

bool check_wrapper_coverage() {
  const Strings designs = wrapped_designs();
  const LineCounts lines = merged_coverage(designs, default_cases, usable_processors()).code.lines;
  const std::vector<LinePoint> missed = never_run(lines);
  fmt::print("{} behind a bus or on a board\n  line coverage: {} of {} blocks and branches\n",
             counted(designs.size(), "design"), lines.size() - missed.size(), lines.size());
  for (const LinePoint& point : missed) fmt::print("    {} never ran\n", point.describe());
  return missed.empty();
}

bool check_coverage(Scope scope) {
  const bool cores_pass = scope == Scope::wrappers || check_core_coverage();
  const bool wrappers_pass = scope == Scope::cores || check_wrapper_coverage();
  return cores_pass && wrappers_pass;
}

void print_trial(const Trial& trial) {
  constexpr std::array verdicts{"caught", "same code", "explained", "MISSED"};
  const Fault& fault = trial.fault;
  fmt::print("{:<10}{}:{} {}\n  - {}\n  + {}\n",
             verdicts.at(static_cast<std::size_t>(trial.verdict)), fault.file, fault.line,
             trial.detail, fault.before, fault.after);
  std::fflush(stdout);
}

bool check_mutation(Scope scope, const Strings& numbers) {
  MutationOptions options{.faults_per_family = usual_faults_per_family,
                          .scope = scope,
                          .jobs = usable_processors(),
                          .on_trial = print_trial};
  if (!numbers.empty()) options.faults_per_family = parse_number(numbers[0], 1, 10'000);
  if (numbers.size() > 1) options.seed = parse_number(numbers[1], 0, ~std::uint64_t{0});
  const std::vector<Trial> trials = run_mutation(options);

  using enum Trial::Verdict;
  const auto count = [&](Trial::Verdict verdict) {
    return std::ranges::count(trials, verdict, &Trial::verdict);
  };
  fmt::print(
      "{} planted: {} leave the code the same; of the rest {} caught, {} explained, {} missed\n",
      counted(trials.size(), "fault"), count(same_code), count(caught), count(explained),
      count(missed));
  return count(missed) == 0;
}

bool run(const Strings& words) {
  if (words.empty()) throw InputError(usage);
  Strings rest(words.begin() + 1, words.end());
  Scope scope = Scope::all;
  if (!rest.empty() && contains({"cores", "wrappers"}, rest.front())) {
    scope = rest.front() == "cores" ? Scope::cores : Scope::wrappers;
    rest.erase(rest.begin());
  }
  if (words.front() == "coverage" && rest.empty()) return check_coverage(scope);
  if (words.front() == "mutation" && rest.size() <= 2) return check_mutation(scope, rest);
  throw InputError(usage);
}

}  // namespace
}  // namespace roundfold::signoff

int main(int argc, char** argv) {
  using namespace roundfold;
  catch_interrupts();
  try {
    return signoff::run({argv + 1, argv + argc}) ? 0 : 1;
  } catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return static_cast<int>(error.code());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return static_cast<int>(ExitCode::tool_failed);
  } catch (const Interrupted& interruption) {
    return 128 + interruption.signal;
  }
}
