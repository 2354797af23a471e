// What we need to know of VHDL sources, and the edits that GHDL needs.
#pragma once

#include <optional>

#include "support/files.hpp"
#include "support/text.hpp"

namespace roundfold {

// A port or a generic.
struct VhdlElement {
  std::string name;
  std::string type;         // as it is written
  std::string scalar_type;  // what that is made of, in small letters
  int dimensions;           // 1 for a vector, and 2 for an array of those

  [[nodiscard]] bool is_integer() const { return scalar_type == "integer"; }
};

struct VhdlEntity {
  std::string name;
  std::string context;         // its library and use clauses
  std::string generic_clause;  // or nothing
  std::vector<VhdlElement> generics;
  std::vector<VhdlElement> ports;
};

// In any letter case.
std::optional<VhdlEntity> find_entity(const FolderContent& files, const std::string& name);

// The line of the first assignment to a signal, from the line that declares it on.
std::optional<std::size_t> line_of_assignment(std::string_view text, const std::string& signal,
                                              std::size_t declared_at);

// Makes every library of the user's `work`, and drops what is used of one that is absent, as
// vendors' templates do with theirs.
FolderContent in_one_library(const FolderContent& files);

// An integer or an enumeration starts at its leftmost value, which GHDL's netlist has only if the
// signal's declaration says so.
FolderContent with_initial_values(const FolderContent& files);

// GHDL's netlist names a module by its entity alone. So each architecture but an entity's last
// gets an entity of its own.
FolderContent with_an_entity_for_each_architecture(const FolderContent& files);

}  // namespace roundfold
