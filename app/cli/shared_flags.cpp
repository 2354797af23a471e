#include "app/cli/shared_flags.hpp"

#include <fmt/format.h>

#include "algorithms/registry.hpp"
#include "app/measure/hardware_point.hpp"
#include "support/work_queue.hpp"

namespace roundfold {

void add_algorithm(Subcommand& command, std::string& name) {
  command.required_text("ALGORITHM", name, "", one_of(all_algorithms()));
}

void add_model(Subcommand& command, Strings& files) {
  command.list("--model", files, "FILE", "Your own algorithm: its C sources, or their folder",
               true);
}

void add_design(Subcommand& command, std::string& name) {
  command.required_text("DESIGN", name, "", "Such as threefish-256:unroll=4,stages=5");
}

void add_rtl_folder(Subcommand& command, std::string& folder) {
  command.text("--rtl-dir", folder, "DIR", "Use this copy of the rtl/ folder");
}

void add_revision(Subcommand& command, std::string& revision) {
  command.text("--revision", revision, "V", "An earlier version: 1.1, or 1998 for HPC");
}

void add_jobs(Subcommand& command, std::uint64_t& jobs) {
  jobs = std::min<std::uint64_t>(usable_processors(), most_jobs);
  command.number("--jobs", jobs, 1, most_jobs, "Tools to run at once");
}

void add_timeout(Subcommand& command, std::optional<std::uint64_t>& seconds) {
  command.number("--timeout", seconds, 1, most_timeout_seconds,
                 fmt::format("Seconds for each run of Yosys or nextpnr ({} unless a plan says)",
                             default_timeout_seconds));
}

void add_results_folder(Subcommand& command, std::string& folder) {
  command.text("--out", folder, "DIR", "Add the row to the results in this folder");
}

void add_force(Subcommand& command, bool& force) {
  command.flag("--force", force, "Replace files of the same names in that folder");
}

void add_output_folder(Subcommand& command, OutputFolder& folder) {
  command.required_text("--out", folder.path, "DIR", "A new or empty folder");
  add_force(command, folder.force);
}

}  // namespace roundfold
