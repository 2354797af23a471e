// The speed of the finalists and SHA-2 on short messages.
#include <fmt/format.h>

#include <array>
#include <map>

#include "app/analysis/studies/study.hpp"
#include "app/measure/cpu_point.hpp"
#include "app/measure/engine_names.hpp"
#include "app/measure/statistics.hpp"
#include "app/measure/stopwatch.hpp"
#include "models/reference/finalists/hash.hpp"

namespace roundfold::studies {
namespace {

constexpr std::array<std::size_t, 3> message_sizes{16, 1024, 4096};
using Speeds = std::array<double, message_sizes.size()>;  // in MB/s

std::optional<Speeds> published_speeds(const std::string& algorithm) {
  const std::map<std::string, Speeds> published{
      {"sha-256", {11.89, 57.90, 61.43}},   {"sha-512", {2.39, 19.69, 21.93}},
      {"blake-256", {10.93, 45.5, 47.68}},  {"blake-512", {3.47, 27.48, 29.99}},
      {"groestl-256", {2.8, 11.56, 12.38}}, {"groestl-512", {0.67, 6.87, 7.74}},
      {"jh-256", {1.8, 8.33, 8.75}},        {"jh-512", {1.7, 8.33, 8.64}},
      {"keccak-256", {1.52, 12.63, 13.7}},  {"keccak-512", {1.56, 6.89, 7.26}},
      {"skein-256", {9.18, 38.24, 38.77}},  {"skein-512", {3.78, 30.11, 31.76}}};
  return published.contains(algorithm) ? std::optional(published.at(algorithm)) : std::nullopt;
}

struct Runner {
  std::string algorithm;
  std::size_t digest_bits;
  bool is_tuned;
  std::string code;
  Speeds measured{};
  std::optional<Speeds> published = published_speeds(algorithm);

  [[nodiscard]] const char* kind() const { return is_tuned ? "tuned" : "portable"; }
};

using Runners = std::vector<Runner>;

// An earlier version is named for its words, and not for its digest, and stays out.
Runners all_runners() {
  Runners runners;
  for (const std::size_t bits : {256, 512}) {
    const std::string suffix = fmt::format("-{}", bits);
    runners.push_back({"skein" + suffix, bits, true, "libroundfold, " + parse_engine("cpu").name});
    for (const finalists::Hash& hash : finalists::all_hashes()) {
      if (!hash.name.ends_with(suffix)) continue;
      runners.push_back(
          {hash.name, bits, !hash.is_ours(), hash.is_ours() ? "plain C++" : hash.library});
    }
  }
  return runners;
}

// Fastest first on the longest messages, within each size of digest.
Runners measure(std::size_t samples) {
  Runners runners = all_runners();
  Stopwatch stopwatch;
  for (const Runner& runner : runners) {
    require_known_answers(usual_cpu_point(runner.algorithm, 1));
    for (const std::size_t bytes : message_sizes) {
      stopwatch.add(checked_run(usual_cpu_point(runner.algorithm, bytes)));
    }
  }
  stopwatch.run(samples);
  std::size_t number = 0;
  for (Runner& runner : runners) {
    for (std::size_t i = 0; i < message_sizes.size(); ++i) {
      runner.measured[i] =
          1000 * static_cast<double>(message_sizes[i]) / median(stopwatch.times(number++));
    }
  }
  std::ranges::sort(runners, {}, [](const Runner& runner) {
    return std::pair(runner.digest_bits, -runner.measured.back());
  });
  return runners;
}

// A speed, and its place among the hashes with digests of that size.
struct Standing {
  double speed;
  std::size_t rank;

  [[nodiscard]] std::string text() const { return fmt::format("{:.1f} ({})", speed, rank); }
};

Standing measured_standing(const Runners& runners, const Runner& runner, std::size_t size) {
  const auto is_faster = [&](const Runner& other) {
    return other.digest_bits == runner.digest_bits && other.measured[size] > runner.measured[size];
  };
  return {runner.measured[size],
          1 + static_cast<std::size_t>(std::ranges::count_if(runners, is_faster))};
}

std::optional<Standing> published_standing(Runners runners, Runner runner, std::size_t size) {
  if (!runner.published) return std::nullopt;
  runner.measured = *runner.published;
  for (Runner& other : runners) other.measured = other.published.value_or(Speeds{});
  return measured_standing(runners, runner, size);
}

Json results_of(const Runners& runners) {
  Json results;
  for (const Runner& runner : runners) {
    for (std::size_t i = 0; i < message_sizes.size(); ++i) {
      const auto published = published_standing(runners, runner, i);
      results.push_back(
          {{"algorithm", runner.algorithm},
           {"digest_bits", runner.digest_bits},
           {"kind", runner.kind()},
           {"code", runner.code},
           {"message_bytes", message_sizes[i]},
           {"megabytes_per_second", rounded(runner.measured[i], 2)},
           {"rank", measured_standing(runners, runner, i).rank},
           {"published_megabytes_per_second", published ? Json(published->speed) : Json()},
           {"published_rank", published ? Json(published->rank) : Json()}});
    }
  }
  return results;
}

Table table_of(const Runners& runners, std::size_t samples) {
  Strings headings;
  for (const std::size_t bytes : message_sizes) {
    append(headings, {fmt::format("{} bytes", bytes), "published"});
  }
  Table table =
      empty_table("MB/s, and rank among digests of the same size", {"hash", "code"}, headings);
  for (const Runner& runner : runners) {
    Strings cells{runner.algorithm, fmt::format("{}: {}", runner.kind(), runner.code)};
    for (std::size_t i = 0; i < message_sizes.size(); ++i) {
      const auto published = published_standing(runners, runner, i);
      append(cells,
             {measured_standing(runners, runner, i).text(), published ? published->text() : "-"});
    }
    table.lines.push_back({cells});
  }
  table.method = fmt::format(
      "{}\nTuned code may use vector or SHA instructions and portable code does not, so the ranks "
      "are of this\ncode, and not of the designs. Published: sphlib in Java on a 2.2 GHz AMD, "
      "from\n{}.",
      timing_method(samples), karunakaran);
  return table;
}

CurvePlot panel_of(const Runners& runners, std::size_t digest_bits) {
  constexpr double spacing = 0.22;
  std::vector<Curve> curves;
  curves.reserve(message_sizes.size() + 1);
  for (const std::size_t bytes : message_sizes) {
    curves.push_back(scattered(fmt::format("{} bytes", bytes), curves.size()));
  }
  Curve published{"published", Marker{Marker::Shape::cross, false, ink::black, 7}};
  Strings names;
  std::vector<double> speeds;  // of both panels, which so have the same axis
  for (const Runner& runner : runners) {
    speeds.insert(speeds.end(), runner.measured.begin(), runner.measured.end());
    if (runner.published)
      speeds.insert(speeds.end(), runner.published->begin(), runner.published->end());
    if (runner.digest_bits != digest_bits) continue;
    for (std::size_t i = 0; i < message_sizes.size(); ++i) {
      const double place =
          static_cast<double>(names.size()) + spacing * (static_cast<double>(i) - 1);
      curves[i].points.push_back({runner.measured[i], place});
      if (runner.published) published.points.push_back({(*runner.published)[i], place});
    }
    names.push_back(fmt::format("{} ({})", runner.algorithm, runner.kind()));
  }
  curves.push_back(published);
  return {fmt::format("Digests of {} bits", digest_bits),
          log_axis("throughput (MB/s)", LogAxis::around(speeds, 0.04)), named_axis(names), curves};
}

}  // namespace

Experiment prepare_hash_speed(const Flags& flags) {
  return [samples = timing_samples_of(flags)]() -> Findings {
    const Runners runners = measure(samples);
    const Json fields = {{"samples", samples},
                         {"provenance", cpu_provenance()},
                         {"published_source", karunakaran},
                         {"results", results_of(runners)}};
    return {fields, {table_of(runners, samples)}, {panel_of(runners, 256), panel_of(runners, 512)}};
  };
}

}  // namespace roundfold::studies
