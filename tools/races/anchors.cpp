// Times `roundfold stats` and the other finalists in units of the yardstick Y, the time a byte of
// libgcrypt's Serpent-CTR, so that they can be set beside figures from another processor.
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <random>

#include "models/reference/finalists/hash.hpp"
#include "support/process.hpp"
#include "support/scratch_folder.hpp"
#include "tools/races/contender.hpp"

namespace roundfold::peers {
namespace {

constexpr std::size_t turns = 31;
constexpr std::size_t bytes_a_sample = 1 << 20;

// On a Skylake-SP Xeon: Y, and sphlib 3.0 in C, in ticks of 2 GHz a byte on messages of 1 KiB.
constexpr double anchor_y_ns = 1.98;
constexpr double anchor_tick_ns = 0.5;
constexpr std::size_t anchor_message_bytes = 1024;
const std::map<std::string, double> sphlib_ticks{
    {"blake-256", 9.2}, {"blake-512", 6.1}, {"groestl-256", 21.0}, {"groestl-512", 35.1},
    {"jh-256", 40.1},   {"jh-512", 40.1},   {"keccak-256", 11.9},  {"keccak-512", 21.8}};

double ns_per_byte(std::size_t bytes, const std::function<void()>& call) {
  const std::clock_t start = std::clock();
  for (std::size_t done = 0; done < bytes_a_sample; done += bytes) call();
  return 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / bytes_a_sample;
}

double ns_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return 1e9 * static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e3 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

double ns_of_stats(const fs::path& file) {
  const fs::path program = fs::read_symlink("/proc/self/exe").parent_path() / "roundfold";
  const double start = ns_of_children();
  const Completion completion = run_process({.arguments = {program, "stats", file}});
  if (!completion.succeeded()) throw ToolError("roundfold stats " + completion.describe());
  return ns_of_children() - start;
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// Each turn times Y beside the rest, and gives ratios of its own.
std::map<std::string, std::vector<double>> take_turns() {
  const ScratchFolder scratch;
  std::string bits(1'000'000 / 8, 0);
  std::mt19937 random(1);
  for (char& byte : bits) byte = static_cast<char>(random());
  write_file(scratch.path() / "bits", bits);

  const Crypt yardstick = gcrypt.cipher({"serpent", "ctr", false, counting_bytes(32)});
  const Bytes iv = counting_bytes(16);
  Bytes data = counting_bytes(message_bytes);
  std::map<std::string, std::vector<double>> samples;
  for (std::size_t turn = 0; turn < turns; ++turn) {
    const double y = ns_per_byte(message_bytes, [&] { yardstick(iv, data); });
    samples["y"].push_back(y);
    samples["stats"].push_back(ns_of_stats(scratch.path() / "bits") / y);
    for (const auto& [name, ticks] : sphlib_ticks) {
      const finalists::Hash& hash = *finalists::find(name);
      const auto hasher = hash.make();
      Bytes digest(hash.digest_bits / 8);
      const auto call = [&] { hasher->finish_with(data, 8 * anchor_message_bytes, digest); };
      samples[name].push_back(ns_per_byte(anchor_message_bytes, call) / y);
    }
  }
  return samples;
}

void print_ratios() {
  const auto samples = take_turns();
  const double y = median_of(samples.at("y"));
  const double stats = median_of(samples.at("stats"));
  fmt::print("CPU time, the median of {} turns. Y is {:.3f} ns a byte.\n\n", turns, y);
  fmt::print("roundfold stats on a million bits, whole process: {:.1f} ms, or {:.1f} MB of Y\n\n",
             stats * y / 1e6, stats / 1e6);
  fmt::print("| Hash | ns a byte | In Y | sphlib, in Y | Ratio |\n|---|--:|--:|--:|--:|\n");
  for (const auto& [name, ticks] : sphlib_ticks) {
    const double ours = median_of(samples.at(name));
    const double theirs = ticks * anchor_tick_ns / anchor_y_ns;
    fmt::print("| `{}` | {:.2f} | {:.2f} | {:.2f} | {:.2f} |\n", name, ours * y, ours, theirs,
               ours / theirs);
  }
}

}  // namespace
}  // namespace roundfold::peers

int main() try {
  roundfold::peers::print_ratios();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "roundfold-anchors: %s\n", error.what());
  return 1;
}
