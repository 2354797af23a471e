// The one list of algorithms, and the ways from a name to a record or a design.
#pragma once

#include "verif/record/design.hpp"

namespace roundfold {

const Algorithms& algorithms();

// The first algorithm of each family that has cores.
Algorithms core_families();

// Every family's designs.
Strings catalogue_of_designs();

Strings all_algorithms();
Strings algorithms_where(const std::function<bool(const Algorithm&)>& wanted);
Strings algorithms_with_cores();

// Null if there is none.
const Algorithm* find_algorithm(const std::string& name);

// What comes before the colon in a design's name.
std::string algorithm_in(std::string_view design);

// The rest take a name in any letter case, and throw InputError.
const Algorithm& algorithm_named(const std::string& name);

// The algorithm of that name, or all those of the family of that name.
Algorithms algorithms_named(const std::string& name);

Design make_design(const std::string& algorithm, const Settings& given);

// One of our cores.
Design parse_design(std::string_view name);

// What someone else's core does. Its algorithm need have no cores of ours.
Design parse_kind(const Algorithm& algorithm, std::string_view name);

}  // namespace roundfold
