// Times our kernels beside other libraries in one run, and prints the ratios.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "tools/races/races.hpp"

namespace roundfold::peers {
namespace {

constexpr int repetitions = 15;

class MedianReporter : public benchmark::ConsoleReporter {
 public:
  MedianReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.error_occurred) failed_ = true;
      if (run.aggregate_name == "median") {
        times_[run.run_name.function_name] = 1e9 / run.counters.at("bytes_per_second");
      }
      if (run.error_occurred || run.aggregate_name == "median") ConsoleReporter::ReportRuns({run});
    }
  }

  [[nodiscard]] const NsPerByte& times() const { return times_; }
  [[nodiscard]] bool failed() const { return failed_; }

 private:
  NsPerByte times_;
  bool failed_ = false;
};

void register_contender(const Contender& contender) {
  if (!tier_supported(contender.tier)) return;
  const auto is_right = std::make_shared<std::optional<bool>>();
  const auto time = [contender, is_right](benchmark::State& state) {
    if (!*is_right) *is_right = contender.is_right();
    if (!**is_right) return state.SkipWithError("the result is wrong");
    for ([[maybe_unused]] auto iteration : state) contender.run();
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(contender.bytes));
  };
  benchmark::RegisterBenchmark(contender.name.c_str(), time)
      ->UseRealTime()
      ->Repetitions(repetitions);
}

}  // namespace
}  // namespace roundfold::peers

int main(int argc, char** argv) try {
  using namespace roundfold;
  using namespace roundfold::peers;
  // Interleaving spreads any drift of the clock over all contenders. Later flags override these.
  std::string interleave = "--benchmark_enable_random_interleaving=true";
  std::string min_time = "--benchmark_min_time=0.1";
  std::vector<char*> arguments{argv[0], interleave.data(), min_time.data()};
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  Races races = cipher_races();
  std::ranges::move(skein_races(), std::back_inserter(races));
  for (const Race& race : races) std::ranges::for_each(race.contenders, register_contender);
  std::ranges::for_each(hpc_contenders(), register_contender);
  for (const Tier tier : all_tiers) {
    if (!tier_supported(tier))
      fmt::print("Skipping {}, which this processor lacks\n", tier_name(tier));
  }
  MedianReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  print_race_tables(races, reporter.times());
  print_hpc_ratios(reporter.times());
  return reporter.failed() ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "roundfold-peers: %s\n", error.what());
  return 1;
}
