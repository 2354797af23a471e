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

constexpr const char* usage = R"(usage: roundfold-signoff coverage
       roundfold-signoff mutation [FAULTS_PER_FAMILY [SEED]])";

constexpr std::size_t usual_faults_per_family = 60;

bool check_coverage() {
  const Strings designs = telling_designs_first();
  const MergedCoverage merged = merged_coverage(designs, default_cases, usable_processors());
  const Json coverage = coverage_json(merged.code, merged.states);
  fmt::print("{}\n{}", counted(designs.size(), "design"), coverage_text(coverage));
  return coverage.at("line").at("missed").empty() && coverage.at("state").at("missed").empty();
}

void print_trial(const Trial& trial) {
  constexpr std::array verdicts{"caught", "same code", "explained", "MISSED"};
  const Fault& fault = trial.fault;
  fmt::print("{:<10}{}:{} {}\n  - {}\n  + {}\n",
             verdicts.at(static_cast<std::size_t>(trial.verdict)), fault.file, fault.line,
             trial.detail, fault.before, fault.after);
  std::fflush(stdout);
}

bool check_mutation(const Strings& numbers) {
  MutationOptions options{.faults_per_family = usual_faults_per_family,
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
  if (words == Strings{"coverage"}) return check_coverage();
  if (!words.empty() && words.size() <= 3 && words.front() == "mutation") {
    return check_mutation({words.begin() + 1, words.end()});
  }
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
