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

// The circuit unrolled in SMT-LIB, as far as the query depends on it.
std::string query_text(const Circuit& circuit, const Query& query);

// The run that z3 found, or nothing if there is none. Throws JobFailure at any other answer.
std::optional<Stimulus> read_answer(const std::string& answer);

}  // namespace roundfold::formal
