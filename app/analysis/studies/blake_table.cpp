#include "app/analysis/studies/blake_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace roundfold::studies {
namespace {

struct PublishedRow {
  std::string_view test;
  std::size_t index;
  std::array<double, 4> columns;
};

// Of a test with many P-values he shows the first two.
constexpr auto published_rows = std::to_array<PublishedRow>(
    {{"ApproximateEntropy", 0, {0.531403, 0.132928, 0.365077, 0.476437}},
     {"BlockFrequency", 0, {0.550332, 0.999349, 0.105159, 0.634999}},
     {"CumulativeSums", 0, {0.324573, 0.988702, 0.000432, 0.129711}},
     {"CumulativeSums", 1, {0.201009, 0.943249, 0.001383, 0.221312}},
     {"FFT", 0, {0.204233, 0.655976, 0.255107, 0.617123}},
     {"Frequency", 0, {0.187412, 0.765466, 0.000966, 0.127740}},
     {"LinearComplexity", 0, {0.867403, 0.312439, 0.551978, 0.693519}},
     {"LongestRun", 0, {0.095483, 0.382246, 0.697027, 0.936944}},
     {"OverlappingTemplate", 0, {0.099496, 0.718846, 0.180799, 0.214866}},
     {"Rank", 0, {0.077948, 0.162680, 0.946797, 0.843130}},
     {"Runs", 0, {0.753526, 0.978062, 0.863215, 0.048920}},
     {"Serial", 0, {0.876547, 0.252703, 0.625307, 0.988346}},
     {"Serial", 1, {0.838931, 0.520978, 0.854685, 0.986553}},
     {"Universal", 0, {0.861028, 0.057151, 0.382927, 0.833105}},
     {"NonOverlappingTemplate", 0, {0.272553, 0.748985, 0.013372, 0.376109}},
     {"NonOverlappingTemplate", 1, {0.156433, 0.001491, 0.593525, 0.329376}},
     {"RandomExcursions", 0, {0.560459, 0.997930, 0, 0.381784}},
     {"RandomExcursions", 1, {0.148643, 0.945050, 0, 0.935452}},
     {"RandomExcursionsVariant", 0, {0.612882, 0.163078, 0, 0.219435}},
     {"RandomExcursionsVariant", 1, {0.582494, 0.205123, 0, 0.393705}},
     {"bits", 0, {1024000, 524288, 1677056, 16936192}},
     {"zeros", 0, {511333, 262036, 840665, 8464962}},
     {"ones", 0, {512667, 262252, 836391, 8471230}}});

std::optional<double> value_of(const Trial& trial, const BlakeCell& cell) {
  if (cell.test == "bits") return trial.bits;
  if (cell.test == "zeros") return trial.bits - trial.ones;
  if (cell.test == "ones") return trial.ones;
  const auto is_cell = [&](const stats::Result& result) {
    return result.test == cell.test && result.index == cell.index;
  };
  return std::ranges::find_if(trial.results, is_cell)->p_value;
}

bool agree_to_six_decimals(std::optional<double> a, std::optional<double> b) {
  return a && b ? std::round(1e6 * *a) == std::round(1e6 * *b) : a == b;
}

}  // namespace

std::vector<BlakeColumn> compare_with_blake_table(const Trials& trials) {
  std::vector<BlakeColumn> columns{{"Numbers", "numbers"},
                                   {"KAT", "kat-text"},
                                   {"10Kb", "windows-10kb"},
                                   {"100Kb", "windows-100kb"}};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    BlakeColumn& column = columns[i];
    const auto trial = std::ranges::find_if(trials, [&](const Trial& candidate) {
      return candidate.algorithm == "blake32-round2" && candidate.input == column.input;
    });
    column.was_run = trial != trials.end();
    const auto length =
        std::ranges::find(published_rows, std::string_view("bits"), &PublishedRow::test);
    column.has_published_length =
        column.was_run && static_cast<double>(trial->bits) == length->columns[i];
    for (const PublishedRow& row : published_rows) {
      const double value = row.columns[i];
      BlakeCell cell{std::string(row.test), row.index, value > 1,
                     value > 0 ? std::optional(value) : std::nullopt};
      if (column.was_run) {
        cell.ours = value_of(*trial, cell);
        cell.reproduces =
            column.has_published_length && agree_to_six_decimals(cell.ours, cell.published);
      }
      column.cells.push_back(cell);
    }
  }
  return columns;
}

}  // namespace roundfold::studies
