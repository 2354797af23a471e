// Karunakaran's table of BLAKE's results in SP 800-22, cell by cell beside ours.
#pragma once

#include "app/analysis/studies/trials.hpp"

namespace roundfold::studies {

struct BlakeCell {
  std::string test;  // or bits, zeros or ones
  std::size_t index;
  bool is_count;
  std::optional<double> published;  // nothing where a test did not apply, and he printed 0
  std::optional<double> ours{};
  bool reproduces = false;
};

struct BlakeColumn {
  std::string name;   // his
  std::string input;  // ours
  bool was_run = false;
  bool has_published_length = false;  // without which a cell can agree only by accident
  std::vector<BlakeCell> cells{};
};

// He calls the hash BLAKE-256, but the numbers are those of blake32-round2.
std::vector<BlakeColumn> compare_with_blake_table(const Trials& trials);

}  // namespace roundfold::studies
