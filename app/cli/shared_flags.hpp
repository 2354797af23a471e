// Flags that several commands share.
#pragma once

#include "app/cli/subcommand.hpp"

namespace roundfold {

struct OutputFolder {
  std::string path;
  bool force = false;
};

void add_algorithm(Subcommand& command, std::string& name);
void add_model(Subcommand& command, Strings& files);
void add_design(Subcommand& command, std::string& name);
void add_rtl_folder(Subcommand& command, std::string& folder);
void add_revision(Subcommand& command, std::string& revision);
void add_jobs(Subcommand& command, std::uint64_t& jobs);
void add_timeout(Subcommand& command, std::optional<std::uint64_t>& seconds);
void add_results_folder(Subcommand& command, std::string& folder);
void add_force(Subcommand& command, bool& force);
void add_output_folder(Subcommand& command, OutputFolder& folder);

}  // namespace roundfold
