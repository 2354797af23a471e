// The flags that hash, encrypt and decrypt share, and those for a key.
#pragma once

#include "algorithms/files/file_commands.hpp"
#include "app/cli/subcommand.hpp"

namespace roundfold {

// `help` is that of --key.
void add_key_flags(Subcommand& command, KeyFlags& key, const std::string& help);

void add_file_flags(Subcommand& command, FileFlags& flags, TextFlag& engine);

// Throws InputError, and ToolError if this processor lacks it.
Tier chosen_tier(const Algorithm& record, const TextFlag& engine);

}  // namespace roundfold
