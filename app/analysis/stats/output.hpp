// What `roundfold stats` prints, for one sequence and for many.
#pragma once

#include "support/json.hpp"
#include "verif/stats/analysis.hpp"

namespace roundfold::stats {

// Six decimals, as NIST prints them, but never zeros alone. A dash if there is none.
std::string p_value_text(std::optional<double> p_value);

Json result_json(const Result& result);

// The fields of the document that depend on the outcome.
Json analysis_json(const Analysis& analysis);

// A table, and what to make of it.
std::string analysis_text(const Analysis& analysis);

}  // namespace roundfold::stats
