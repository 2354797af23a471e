// A question for an SMT solver: is there a run of a circuit, from any state, like this?
#pragma once

#include <optional>

#include "support/tool.hpp"
#include "verif/formal/trace.hpp"

namespace roundfold::formal {

extern const ToolSpec z3_spec;

struct Moment {
  Literal literal;
  std::size_t clock;
};

struct Query {
  std::vector<Moment> all_true;
  std::vector<Moment> one_false;
};

// For each query in turn, the circuit unrolled in SMT-LIB as far as that query depends on it.
std::string script_of(const Circuit& circuit, const std::vector<Query>& queries);

// The first run that z3 found, or nothing if it ruled out all the queries. Throws JobFailure at any
// other answer.
std::optional<Stimulus> read_answers(std::string_view answers, std::size_t queries);

}  // namespace roundfold::formal
