// The file lists that simulators take with -f.
#pragma once

#include "support/hdl_sources.hpp"

namespace roundfold {

struct ListedSources {
  HdlSources sources;  // with no list among its files, and only the variables that were used
  Strings list_folders{};

  // Where to look for modules that the files do not define: -v, -y and +libext+.
  Strings library_files{};
  Strings library_folders{};
  Strings library_endings{".v", ".sv"};
};

// Throws InputError, with the list's name and line.
ListedSources expand_lists(const HdlSources& sources);

}  // namespace roundfold
