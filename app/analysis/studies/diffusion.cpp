#include "app/analysis/studies/diffusion.hpp"

#include <algorithm>
#include <cmath>

#include "support/interrupt.hpp"
#include "support/work_queue.hpp"

namespace roundfold::studies {
namespace {

using Words = std::vector<std::uint64_t>;

// As many as a byte can count.
constexpr std::size_t samples_a_key = 255;

// Counts the flips of each bit, eight to an addition: byte b of lane s is for bit 8b + s of a word.
void add_flips(const Words& before, const Words& after, Words& lanes) {
  constexpr std::uint64_t low_bits = 0x0101010101010101;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const std::uint64_t flips = before[i] ^ after[i];
#pragma GCC unroll 8
    for (std::size_t shift = 0; shift < 8; ++shift)
      lanes[8 * i + shift] += flips >> shift & low_bits;
  }
}

// For each bit of each round's state, how often it flipped with this bit of the plaintext. The bits
// of a word are in no particular order.
std::vector<std::uint32_t> count_flips(const RoundCipher& cipher, std::size_t bit,
                                       std::size_t samples, Random random) {
  Words plaintext(cipher.block_bits / 64);
  Words before(cipher.studied_rounds * plaintext.size());
  Words after = before;
  std::vector<std::uint32_t> counts(64 * before.size());
  for (std::size_t done = 0; done < samples; done += samples_a_key) {
    throw_if_interrupted();
    const Trajectory trajectory = cipher.random_key(random);
    Words lanes(8 * before.size());
    for (std::size_t i = done; i < std::min(samples, done + samples_a_key); ++i) {
      std::ranges::generate(plaintext, std::ref(random));
      trajectory(plaintext, before);
      plaintext[bit / 64] ^= std::uint64_t{1} << bit % 64;
      trajectory(plaintext, after);
      add_flips(before, after, lanes);
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
      counts[i] += static_cast<std::uint8_t>(lanes[i / 8] >> 8 * (i % 8));
    }
  }
  return counts;
}

// Whole numbers, so that the order in which threads add to them does not matter.
struct RoundCounts {
  std::uint64_t flips = 0;
  std::uint64_t dependent_pairs = 0;
  std::uint32_t fewest = ~std::uint32_t{0};
  std::uint32_t most = 0;

  void add(std::uint32_t flips_of_pair) {
    flips += flips_of_pair;
    dependent_pairs += flips_of_pair > 0 ? 1 : 0;
    fewest = std::min(fewest, flips_of_pair);
    most = std::max(most, flips_of_pair);
  }
};

// By Hoeffding's inequality, summed over all the shares that are looked at.
double noise_limit(double shares, double samples) {
  constexpr double false_alarms = 0.001;
  return std::sqrt(std::log(2 * shares / false_alarms) / (2 * samples));
}

template <typename Holds>
std::optional<std::size_t> round_from_which(const std::vector<RoundDiffusion>& rounds,
                                            Holds holds) {
  const auto last_miss = std::find_if_not(rounds.rbegin(), rounds.rend(), holds);
  if (last_miss == rounds.rbegin()) return std::nullopt;
  return static_cast<std::size_t>(rounds.rend() - last_miss) + 1;
}

}  // namespace

std::optional<std::size_t> Diffusion::full_dependence_round() const {
  return round_from_which(rounds, [](const auto& round) { return round.dependent_share == 1; });
}

std::optional<std::size_t> Diffusion::complete_round() const {
  return round_from_which(rounds,
                          [&](const auto& round) { return round.worst_bias <= noise_limit; });
}

Diffusion measure_diffusion(const RoundCipher& cipher, std::size_t samples, std::uint64_t seed,
                            int jobs) {
  std::vector<RoundCounts> totals(cipher.studied_rounds);
  std::mutex mutex;
  WorkQueue queue;
  Random seeds(seed);
  for (std::size_t bit = 0; bit < cipher.block_bits; ++bit) {
    queue.add([&, bit, random = Random(seeds())] {
      const std::vector<std::uint32_t> counts = count_flips(cipher, bit, samples, random);
      const std::scoped_lock lock(mutex);
      for (std::size_t i = 0; i < counts.size(); ++i) totals[i / cipher.block_bits].add(counts[i]);
    });
  }
  queue.run(jobs);

  const auto pairs = static_cast<double>(cipher.block_bits * cipher.block_bits);
  const auto trials = static_cast<double>(samples);
  Diffusion diffusion{{}, noise_limit(pairs * static_cast<double>(totals.size()), trials)};
  for (const RoundCounts& total : totals) {
    diffusion.rounds.push_back({static_cast<double>(total.flips) / pairs / trials,
                                std::max(0.5 - total.fewest / trials, total.most / trials - 0.5),
                                static_cast<double>(total.dependent_pairs) / pairs});
  }
  return diffusion;
}

}  // namespace roundfold::studies
