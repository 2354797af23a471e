// Asks z3 about one bit of a circuit without state at a time, which yosys-smtbmc cannot do quickly.
#pragma once

#include <optional>

#include "support/tool.hpp"
#include "verif/formal/circuit.hpp"

namespace roundfold::formal {

extern const ToolSpec z3_spec;

// SMT-LIB that asks of each bit in turn whether it can be low, with only the gates that lead to it.
std::string script_for_bits(const Circuit& circuit, const Wire& bits);

// The place of the first bit that can be low, if any. Throws JobFailure if z3 was not sure.
std::optional<std::size_t> first_low_bit(std::string_view answers, const Wire& bits);

}  // namespace roundfold::formal
