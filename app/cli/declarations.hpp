// Which command takes which arguments.
#pragma once

#include "app/cli/subcommand.hpp"

namespace roundfold {

// In the order of --help.
void declare_core_commands(CommandLine& commands);
void declare_system_commands(CommandLine& commands);
void declare_file_commands(CommandLine& commands);
void declare_setup_commands(CommandLine& commands);

// Flags that several commands share.
void add_rtl_folder(Subcommand& command);
void add_revision(Subcommand& command);
void add_own_core(Subcommand& command);
void add_design(Subcommand& command);
void add_jobs(Subcommand& command);
void add_timeout(Subcommand& command);
void add_job_limits(Subcommand& command);
void add_output_folder(Subcommand& command);

}  // namespace roundfold
