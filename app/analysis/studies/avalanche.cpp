// How many rounds each cipher needs to spread one bit over its whole block.
#include <fmt/format.h>

#include <cmath>
#include <map>

#include "app/analysis/studies/diffusion.hpp"
#include "app/analysis/studies/study.hpp"
#include "app/measure/optional_json.hpp"
#include "app/measure/progress.hpp"

namespace roundfold::studies {
namespace {

constexpr const char* source = "The Skein Hash Function Family, version 1.3";

// The rounds that the designers give for full diffusion.
std::optional<std::size_t> published_round(const std::string& algorithm) {
  const std::map<std::string, std::size_t> rounds{
      {"threefish-256", 9}, {"threefish-512", 10}, {"threefish-1024", 11}};
  return rounds.contains(algorithm) ? std::optional(rounds.at(algorithm)) : std::nullopt;
}

struct Subject {
  RoundCipher cipher;
  Diffusion diffusion{};

  [[nodiscard]] std::string name() const {
    if (cipher.algorithm != "hpc") return cipher.algorithm;
    return fmt::format("hpc, {} bits", cipher.block_bits);
  }
};

using Subjects = std::vector<Subject>;

Subjects measure(std::size_t samples, std::uint64_t seed, int jobs) {
  Subjects subjects;
  for (const RoundCipher& cipher : round_ciphers()) subjects.push_back({cipher});
  Progress progress(subjects.size());
  for (Subject& subject : subjects) {
    progress.start(subject.name());
    subject.diffusion = measure_diffusion(subject.cipher, samples, seed, jobs);
    progress.finish(subject.name(), "measured");
  }
  return subjects;
}

double standard_error(std::size_t samples) { return 0.5 / std::sqrt(samples); }

Json fields_of(const Subjects& subjects, std::size_t samples, std::uint64_t seed) {
  Json fields = {{"samples", samples},
                 {"seed", seed},
                 {"standard_error", standard_error(samples)},
                 {"published_source", source},
                 {"ciphers", Json::array()}};
  for (const auto& [cipher, diffusion] : subjects) {
    fields["ciphers"].push_back(
        {{"algorithm", cipher.algorithm},
         {"block_bits", cipher.block_bits},
         {"rounds", cipher.full_rounds},
         {"noise_limit", diffusion.noise_limit},
         {"complete_round", or_null(diffusion.complete_round())},
         {"full_dependence_round", or_null(diffusion.full_dependence_round())},
         {"published_round", or_null(published_round(cipher.algorithm))}});
    std::size_t number = 0;
    for (const RoundDiffusion& round : diffusion.rounds) {
      fields["results"].push_back({{"algorithm", cipher.algorithm},
                                   {"block_bits", cipher.block_bits},
                                   {"round", ++number},
                                   {"flipped_share", round.flipped_share},
                                   {"worst_bias", round.worst_bias},
                                   {"dependent_share", round.dependent_share}});
    }
  }
  return fields;
}

Table round_table(const Subjects& subjects, const std::string& title,
                  double RoundDiffusion::*value) {
  Strings headings{"round"};
  std::size_t most_rounds = 0;
  for (const Subject& subject : subjects) {
    headings.push_back(subject.name());
    most_rounds = std::max(most_rounds, subject.cipher.studied_rounds);
  }
  Table table = empty_table(title, {}, headings);
  for (std::size_t i = 0; i < most_rounds; ++i) {
    Strings cells{std::to_string(i + 1)};
    for (const Subject& subject : subjects) {
      const auto& rounds = subject.diffusion.rounds;
      cells.push_back(i < rounds.size() ? fmt::format("{:.4f}", rounds[i].*value) : "-");
    }
    table.lines.push_back({cells});
  }
  return table;
}

std::vector<Table> tables_of(const Subjects& subjects, std::size_t samples, std::uint64_t seed) {
  Table shares =
      round_table(subjects, "Share of the state's bits that flip with one bit of the plaintext",
                  &RoundDiffusion::flipped_share);
  shares.method = fmt::format(
      "Computed by the reference models, on {} random plaintexts for each bit, with seed {}.",
      samples, seed);
  Table biases = round_table(subjects, "Bias of the worst pair of a plaintext bit and a state bit",
                             &RoundDiffusion::worst_bias);
  biases.method = fmt::format(
      "Bias is how far a pair's share of flips is from 0.5. One pair's standard error is {:.4f}.",
      standard_error(samples));

  Table summary = empty_table("Rounds until diffusion is complete", {"cipher"},
                              {"complete", "of", "noise limit", "full dependence", "published"});
  const auto text = [](std::optional<std::size_t> round, const char* otherwise) {
    return round ? std::to_string(*round) : otherwise;
  };
  for (const Subject& subject : subjects) {
    const auto& [cipher, diffusion] = subject;
    summary.lines.push_back(
        {{subject.name(), text(diffusion.complete_round(), "not reached"),
          std::to_string(cipher.full_rounds), fmt::format("{:.4f}", diffusion.noise_limit),
          text(diffusion.full_dependence_round(), "not reached"),
          text(published_round(cipher.algorithm), "-")}});
  }
  summary.method = fmt::format(
      "Complete: from this round on, no pair's bias is over the noise limit, which an ideal "
      "cipher\n"
      "exceeds in under one run of 1000. More samples lower the limit, and can find a later "
      "round.\n"
      "Full dependence: every pair has flipped at least once. Published: the designers' rounds for "
      "full\n"
      "diffusion, by criteria of their own, in\n{}.",
      source);
  return {shares, biases, summary};
}

CurvePlot panel_of(const Subjects& subjects, const std::string& title, const std::string& quantity,
                   double RoundDiffusion::*value) {
  std::vector<Curve> curves;
  for (const Subject& subject : subjects) {
    Curve curve = joined(subject.name(), curves.size());
    for (const RoundDiffusion& round : subject.diffusion.rounds) {
      curve.points.push_back({static_cast<double>(curve.points.size() + 1), round.*value});
    }
    curves.push_back(curve);
  }
  return {title, linear_axis("rounds", 0.5, 16.5, 16), linear_axis(quantity, 0, 0.55), curves};
}

std::vector<CurvePlot> panels_of(const Subjects& subjects) {
  const CurvePlot shares = panel_of(subjects, "Bits flipped by one plaintext bit",
                                    "share of the state", &RoundDiffusion::flipped_share);
  CurvePlot biases = panel_of(subjects, "Bias of the worst bit pair", "distance from 0.5",
                              &RoundDiffusion::worst_bias);
  double limit = 0;
  for (Curve& curve : biases.curves) curve.title.clear();
  for (const Subject& subject : subjects) limit = std::max(limit, subject.diffusion.noise_limit);
  biases.bands = {{"sampling noise", &Spot::y, 0, limit}};
  return {shares, biases};
}

}  // namespace

Experiment prepare_avalanche(const Flags& flags) {
  const std::size_t samples = flags.samples.number(128, 1'000'000'000).value_or(4096);
  return [samples, seed = seed_of(flags), jobs = jobs_of(flags)]() -> Findings {
    const Subjects subjects = measure(samples, seed, jobs);
    return {fields_of(subjects, samples, seed), tables_of(subjects, samples, seed),
            panels_of(subjects)};
  };
}

}  // namespace roundfold::studies
