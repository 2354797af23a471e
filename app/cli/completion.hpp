// What a shell may offer for the word that is being typed.
#pragma once

#include <map>
#include <string>

#include "support/text.hpp"

namespace roundfold {

struct CommandSyntax {
  std::string subject{};                // the name of its first plain argument, if any
  std::map<std::string, bool> flags{};  // each long name, and whether a value follows it
};

Strings shell_names();

// `line` starts with the program and ends at the cursor. With no candidates, shells offer files.
Strings complete(const std::map<std::string, CommandSyntax>& commands, std::string_view line);

}  // namespace roundfold
