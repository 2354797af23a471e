// Edits that let every tool read Verilog which is fine in its author's own tools. Each keeps the
// lines where they were.
#pragma once

#include "support/hdl.hpp"

namespace roundfold {

// Removes the modules that the top does not need, such as a bench.
void drop_unused_units(HdlDesign& hdl);

// For a file that is listed and also included, or that is included twice.
void read_each_file_once(HdlDesign& hdl);

// Moves a package's file before those that use it.
void put_packages_first(HdlDesign& hdl);

// Where Verilog-2001 uses a keyword of SystemVerilog as a name.
void escape_keywords(HdlDesign& hdl);

// Puts a statement in the place of each instance of a module, by the module's name.
void replace_instances(HdlDesign& hdl, const std::map<std::string, std::string>& statements);

// `tasks` has a space between each two.
void drop_system_tasks(HdlDesign& hdl, std::string_view tasks);

}  // namespace roundfold
