// Plants seeded faults in the RTL, one at a time, to see which of them the traffic catches.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "support/text.hpp"
#include "tools/signoff/designs.hpp"
#include "tools/signoff/faults.hpp"

namespace roundfold::signoff {

struct Trial {
  enum class Verdict : std::uint8_t {
    caught,
    same_code,  // Verilator makes the same C++ of each design as without it
    explained,  // it survived, and survivors.toml says why
    missed
  };

  Fault fault;
  Verdict verdict;
  std::string detail{};  // the design and signal that showed it, or the explanation
};

struct MutationOptions {
  std::size_t faults_per_family;  // the buses count as one, and so does the board
  Scope scope = Scope::all;
  std::uint64_t seed = 1;
  int jobs = 1;
  std::function<void(const Trial&)> on_trial{};  // from any thread
};

// On each design in turn, until one shows it. Nothing, if Verilator refuses the fault or it changes
// the size of a port or register.
std::optional<Trial> try_fault(const Fault& fault, const Strings& designs);

std::vector<Trial> run_mutation(const MutationOptions& options);

// Those of survivors.toml, without line numbers.
std::vector<Trial> explained_survivors();

}  // namespace roundfold::signoff
