// How a change of one plaintext bit spreads through a cipher, round by round.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "verif/record/random.hpp"

namespace roundfold::studies {

// From a plaintext to the state after each round that is studied, one after another.
using Trajectory =
    std::function<void(std::span<const std::uint64_t> plaintext, std::span<std::uint64_t> states)>;

struct RoundCipher {
  std::string algorithm;
  std::size_t block_bits;  // whole words
  std::size_t full_rounds;
  std::size_t studied_rounds;
  std::function<Trajectory(Random&)> random_key;
};

// From the reference models.
std::vector<RoundCipher> round_ciphers();

// Over all pairs of a plaintext bit and a bit of the state after one round.
struct RoundDiffusion {
  double flipped_share;
  double worst_bias;       // how far a pair's share of flips is from a half
  double dependent_share;  // of the pairs that flipped at least once
};

struct Diffusion {
  std::vector<RoundDiffusion> rounds;

  // An ideal cipher's worst bias, in any round, exceeds this in under one run of a thousand.
  double noise_limit;

  // Counted from 1: the round from which on every pair has flipped, or is within the noise.
  [[nodiscard]] std::optional<std::size_t> full_dependence_round() const;
  [[nodiscard]] std::optional<std::size_t> complete_round() const;
};

// With `samples` random plaintexts for each bit. The result does not depend on `jobs`.
Diffusion measure_diffusion(const RoundCipher& cipher, std::size_t samples, std::uint64_t seed,
                            int jobs);

}  // namespace roundfold::studies
