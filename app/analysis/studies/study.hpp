// The published experiments that `roundfold study` redoes.
#pragma once

#include <functional>

#include "app/report/curve_plot.hpp"
#include "app/report/table.hpp"
#include "support/flag.hpp"

namespace roundfold::studies {

inline constexpr const char* karunakaran =
    "A. V. Karunakaran, Statistical and Performance Analysis of SHA-3 Hash Candidates, 2011";

// NOLINTNEXTLINE(bugprone-exception-escape): the JSON library's noexcept members confuse the check.
struct Findings {
  Json fields;
  std::vector<Table> tables;
  std::vector<CurvePlot> panels;
};

struct Flags {
  TextFlag messages;
  TextFlag document;
  TextFlag digest_bits;
  TextFlag seed;
  TextFlag jobs;
  TextFlag samples;
};

using Experiment = std::function<Findings()>;

// Reads the flags and their files, so that bad input is found before any folder is made.
using Preparation = Experiment(const Flags& flags);

Preparation prepare_randomness;
Preparation prepare_hash_speed;
Preparation prepare_avalanche;
Preparation prepare_hpc_timing;

struct Study {
  std::string name;
  std::vector<TextFlag Flags::*> takes;
  Preparation* prepare;

  // Throws InputError for a flag that it does not take.
  void check(const Flags& flags) const;
};

Strings names();

// These throw InputError.
const Study& study_named(const std::string& name);
std::uint64_t seed_of(const Flags& flags);
int jobs_of(const Flags& flags);
std::size_t timing_samples_of(const Flags& flags);

// A table whose columns are these of text, and then these of numbers.
Table empty_table(std::string title, const Strings& text, const Strings& numeric);

}  // namespace roundfold::studies
