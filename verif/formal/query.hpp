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

// SMT-LIB for each query in turn, with the circuit unrolled as far as that query depends on it.
std::string script_to_decide(const Circuit& circuit, const std::vector<Query>& queries);

// The place of the first query that has a run, if any. Throws JobFailure if z3 was not sure.
std::optional<std::size_t> read_decisions(std::string_view answers, std::size_t queries);

// Apart from the above, because to ask for a run that does not exist is an error.
std::string script_to_find_run(const Circuit& circuit, const Query& query);
Stimulus read_run(const std::string& answer);

}  // namespace roundfold::formal
