// Runs known answers on an engine, and counts the records that pass, fail and cannot be run.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "verif/engines/engine.hpp"

namespace roundfold {

struct KatRequest {
  std::string algorithm;  // or a family's name, for every size
  EngineChoice engine{};
  std::string revision{};         // empty for the current one
  std::vector<fs::path> files{};  // none for the built-in answers
  fs::path rtl_folder{};
};

struct KatTally {
  std::string source;
  std::size_t passed = 0;
  std::size_t encryption_only = 0;  // of those passed: the engine cannot decrypt
  Strings failures{};
  std::map<std::string, std::size_t> skips{};  // by reason

  [[nodiscard]] std::size_t skipped() const;
};

// One tally for each file. Every file is read before any record is run. Throws InputError.
std::vector<KatTally> run_known_answers(const KatRequest& request);

}  // namespace roundfold
