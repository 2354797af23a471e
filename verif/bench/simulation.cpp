#include "verif/bench/simulation.hpp"

#include <fmt/format.h>

#include <chrono>

#include "support/digest.hpp"
#include "support/locations.hpp"
#include "verif/bench/lockstep.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/bench/verilated_core.hpp"

namespace roundfold {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CoreTiming, cycles_per_block, chained_cycles_per_block,
                                   latency_cycles, key_setup_cycles)

namespace {

std::string replay_command(const Design& design, const SimulationOptions& options) {
  std::string command = fmt::format("{} sim {} --seed {} --cases {}", shell_quote(invoked_as()),
                                    design.name, options.seed, options.cases);
  if (!options.rtl_folder.empty()) {
    command += " --rtl-dir " + shell_quote(fs::absolute(options.rtl_folder).string());
  }
  return command;
}

}  // namespace

HdlSnapshot read_rtl(const Design& design, const fs::path& rtl_folder) {
  const fs::path folder = rtl_folder.empty() ? data_folder() / "rtl" : rtl_folder;
  return HdlSnapshot(design.family->rtl(design, folder));
}

SimulationResult simulate(const Cache& cache, const Design& design, const HdlSnapshot& hdl,
                          const SimulationOptions& options) {
  const Tracing tracing = options.wave_file.empty() ? Tracing::off : Tracing::on;
  const auto rtl =
      load_verilated_core(simulator_library(verilate(cache, hdl, tracing)), options.wave_file);
  const auto model = design.family->cycle_model(design);
  Lockstep both(*model, *rtl);

  SimulationResult result;
  try {
    const auto start = std::chrono::steady_clock::now();
    run_random_traffic(both, design, options.cases, options.seed, result.counts);
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    result.timing = measure_timing(both, design);
  } catch (const DifferenceFound& found) {
    result.difference = found.difference;
    result.replay = replay_command(design, options);
    result.failure = fmt::format("{} seed={}: {}\n  replay: {}", design.name, options.seed,
                                 found.what(), result.replay);
  }
  return result;
}

CoreTiming verify(const Cache& cache, const Design& design, const HdlSnapshot& hdl,
                  const SimulationOptions& options) {
  const Json inputs = {{"design", design.name},
                       {"verilated", verilate(cache, hdl, Tracing::off).key},
                       {"bench", sha256_of_this_program()},
                       {"cases", options.cases},
                       {"seed", options.seed}};
  const CacheEntry entry = cache.obtain("verified", inputs, [&](Job& /*job*/) {
    const SimulationResult result = simulate(cache, design, hdl, options);
    if (!result.timing) throw CheckFailure(result.failure);
    return Json(nlohmann::json(*result.timing));
  });
  return nlohmann::json(entry.result).get<CoreTiming>();
}

}  // namespace roundfold
