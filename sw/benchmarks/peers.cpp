// Times our Threefish beside Botan's in one run, and prints each tier's speed as a multiple of it.
#include <benchmark/benchmark.h>
#include <botan/block_cipher.h>
#include <botan/version.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "roundfold/threefish.hpp"

namespace roundfold {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Cipher = Threefish<512>;

constexpr std::size_t message_bytes = 16384;
constexpr int repetitions = 15;
constexpr const char* peer_name = "threefish-512/ecb/botan";

Bytes counting_bytes(std::size_t size) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), std::uint8_t{1});
  return bytes;
}

const Bytes key = counting_bytes(Cipher::block_bytes);
const Bytes message = counting_bytes(message_bytes);

// Both sides use the zero tweak, which is Botan's default.
std::unique_ptr<Botan::BlockCipher> make_peer() {
  auto peer = Botan::BlockCipher::create_or_throw("Threefish-512");
  peer->set_key(key);
  return peer;
}

template <typename Encrypt>
void time_ecb(benchmark::State& state, Encrypt encrypt) {
  Bytes expected = message;
  make_peer()->encrypt(expected);
  Bytes output(message_bytes);
  if (!encrypt(output) || output != expected) {
    state.SkipWithError("the ciphertext is not Botan's");
    return;
  }
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(encrypt(output));
    benchmark::ClobberMemory();
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(message_bytes));
}

void time_peer(benchmark::State& state) {
  const auto peer = make_peer();
  state.SetLabel(peer->provider());
  time_ecb(state, [&](Bytes& output) {
    peer->encrypt_n(message.data(), output.data(), message_bytes / Cipher::block_bytes);
    return true;
  });
}

void time_ours(benchmark::State& state, Tier tier) {
  const std::array<std::uint8_t, Cipher::tweak_bytes> tweak{};
  Cipher cipher(std::span<const std::uint8_t, Cipher::block_bytes>{key}, tweak);
  const bool selected = cipher.use_tier(tier) == Status::ok;
  time_ecb(state, [&](Bytes& output) {
    return selected && cipher.encrypt_ecb(message, output) == Status::ok;
  });
}

class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.error_occurred) failed_ = true;
      if (run.aggregate_name == "median") {
        median_ns_[run.run_name.function_name] = run.GetAdjustedRealTime();
      }
      if (run.error_occurred || run.aggregate_name == "median") ConsoleReporter::ReportRuns({run});
    }
  }

  void print_ratios() const {
    const auto peer = median_ns_.find(peer_name);
    if (peer == median_ns_.end()) return;
    fmt::print("\nMedian wall time at {} bytes, against Botan {}\n", message_bytes,
               Botan::short_version_string());
    for (const auto& [name, ns] : median_ns_) {
      fmt::print("{:<30} {:6.3f} ns/byte {:6.2f}x\n", name, ns / message_bytes, peer->second / ns);
    }
  }

  [[nodiscard]] bool failed() const { return failed_; }

 private:
  std::map<std::string, double> median_ns_;
  bool failed_ = false;
};

void register_benchmarks() {
  const auto configure = [](benchmark::internal::Benchmark* entry) {
    entry->UseRealTime()->Repetitions(repetitions);
  };
  configure(benchmark::RegisterBenchmark(peer_name, time_peer));
  for (const Tier tier : all_tiers) {
    const std::string name = fmt::format("threefish-512/ecb/{}", tier_name(tier));
    if (tier_supported(tier)) {
      configure(benchmark::RegisterBenchmark(name.c_str(), time_ours, tier));
    } else {
      fmt::print("{}: skipped, since this processor lacks it\n", name);
    }
  }
}

}  // namespace
}  // namespace roundfold

int main(int argc, char** argv) {
  // Interleaving spreads any drift of the clock over all contenders. Later flags override these.
  std::string interleave = "--benchmark_enable_random_interleaving=true";
  std::string min_time = "--benchmark_min_time=0.1";
  std::vector<char*> arguments{argv[0], interleave.data(), min_time.data()};
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  roundfold::register_benchmarks();
  roundfold::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  reporter.print_ratios();
  return reporter.failed() ? 1 : 0;
}
