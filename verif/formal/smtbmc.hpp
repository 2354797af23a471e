// Questions for yosys-smtbmc about the design in a job's circuit.smt2, and its answers.
#pragma once

#include <optional>

#include "support/job.hpp"

namespace roundfold::formal {

// The one that came with this Yosys, with a PATH on which it finds this z3 within the job.
Tool smtbmc_for(const Job& job, const Tool& yosys, const Tool& z3);

// Each asks whether one of some wires can be low.
struct Question {
  std::string constraints;
  Strings flags;
};

// On clocks 1 to `clocks`, after a reset on clock 0.
Question from_reset(const Strings& wires, std::size_t clocks);

// One clock after any state in which all are high.
Question induction_step(const Strings& wires);

// In logic without state, given an SMT-LIB term in which [NAME] stands for a wire.
Question given(const std::string& assumption, const Strings& wires);

// It reads the constraints from NAME.smtc, and writes any run that it finds to NAME.vcd.
Strings smtbmc_arguments(const std::string& name, const Question& question);

struct Answer {
  Strings low_wires;  // none if all stay high
  std::size_t clock = 0;
};

// Nothing if it did not reach a verdict. Throws JobFailure if z3 was not sure.
std::optional<Answer> read_answer(std::string_view output);

}  // namespace roundfold::formal
