#include "app/analysis/studies/study.hpp"

#include <algorithm>
#include <limits>

#include "support/work_queue.hpp"

namespace roundfold::studies {
namespace {

const std::vector<Study>& all_studies() {
  static const std::vector<Study> studies{
      {"randomness",
       {"--messages", "--document", "--digest-bits", "--seed", "--jobs"},
       prepare_randomness},
      {"hash-speed", {"--samples"}, prepare_hash_speed},
      {"avalanche", {"--samples", "--seed", "--jobs"}, prepare_avalanche},
      {"hpc-timing", {"--samples"}, prepare_hpc_timing}};
  return studies;
}

}  // namespace

Strings names() {
  Strings all;
  for (const Study& study : all_studies()) all.push_back(study.name);
  return all;
}

const Study& study_named(const std::string& name) {
  require_known("study", name, names());
  return *std::ranges::find(all_studies(), name, &Study::name);
}

std::uint64_t seed_of(const Arguments& arguments) {
  return arguments.number("--seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(1);
}

int jobs_of(const Arguments& arguments) {
  return static_cast<int>(arguments.number("--jobs", 1, most_jobs).value_or(usable_processors()));
}

Table empty_table(std::string title, const Strings& text, const Strings& numeric) {
  Table table{.title = std::move(title), .columns = {}};
  for (const std::string& heading : text) table.columns.push_back({heading, false});
  for (const std::string& heading : numeric) table.columns.push_back({heading, true});
  return table;
}

}  // namespace roundfold::studies
