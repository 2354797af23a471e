#include "app/analysis/studies/study.hpp"

#include <algorithm>
#include <limits>

#include "support/work_queue.hpp"

namespace roundfold::studies {
namespace {

const std::vector<Study>& all_studies() {
  static const std::vector<Study> studies{
      {"randomness",
       {&Flags::messages, &Flags::document, &Flags::digest_bits, &Flags::seed, &Flags::jobs},
       prepare_randomness},
      {"hash-speed", {&Flags::samples}, prepare_hash_speed},
      {"avalanche", {&Flags::samples, &Flags::seed, &Flags::jobs}, prepare_avalanche},
      {"hpc-timing", {&Flags::samples}, prepare_hpc_timing}};
  return studies;
}

}  // namespace

void Study::check(const Flags& flags) const {
  FlagList allowed;
  allowed.reserve(takes.size());
  for (const auto flag : takes) allowed.push_back(&(flags.*flag));
  refuse_flags({&flags.messages, &flags.document, &flags.digest_bits, &flags.seed, &flags.jobs,
                &flags.samples},
               name, allowed);
}

Strings names() {
  Strings all;
  for (const Study& study : all_studies()) all.push_back(study.name);
  return all;
}

const Study& study_named(const std::string& name) {
  require_known("study", name, names());
  return *std::ranges::find(all_studies(), name, &Study::name);
}

std::uint64_t seed_of(const Flags& flags) {
  return flags.seed.number(0, std::numeric_limits<std::uint64_t>::max()).value_or(1);
}

int jobs_of(const Flags& flags) {
  return static_cast<int>(flags.jobs.number(1, most_jobs).value_or(usable_processors()));
}

std::size_t timing_samples_of(const Flags& flags) {
  return flags.samples.number(6, 1000).value_or(51);
}

Table empty_table(std::string title, const Strings& text, const Strings& numeric) {
  Table table{.title = std::move(title), .columns = {}};
  for (const std::string& heading : text) table.columns.push_back({heading, false});
  for (const std::string& heading : numeric) table.columns.push_back({heading, true});
  return table;
}

}  // namespace roundfold::studies
