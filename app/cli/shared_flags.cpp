#include <fmt/format.h>

#include "app/cli/declarations.hpp"
#include "app/measure/hardware_point.hpp"
#include "support/work_queue.hpp"

namespace roundfold {

void add_rtl_folder(Subcommand& command) {
  command.text("--rtl-dir", command.arguments.rtl_folder, "DIR",
               "Use this copy of the rtl/ folder");
}

void add_revision(Subcommand& command) {
  command.text("--revision", command.arguments.revision, "V",
               "An earlier version: 1.1, or 1998 for HPC");
}

void add_own_core(Subcommand& command) {
  HdlSources& sources = command.arguments.own_rtl;
  command.list("--rtl", sources.files, "FILE", "The sources of your own core, packages first",
               true);
  command.text("--top", sources.top, "NAME", "Its top module");
  command.list("-I,--include", sources.include_folders, "DIR", "Where its `include files are");
  command.list("-D,--define", sources.defines, "NAME[=V]", "A macro for it");
  command.list("-G,--param", sources.parameters, "NAME=V", "A parameter of its top module");
  command.text("--key-bytes", command.arguments.key_lengths, "N,...",
               "The lengths of key that it takes");
}

void add_design(Subcommand& command) {
  command.required_text("DESIGN", command.arguments.subject, "",
                        "Such as threefish-256:unroll=4,stages=5");
  add_rtl_folder(command);
}

void add_jobs(Subcommand& command) {
  Arguments& arguments = command.arguments;
  arguments.jobs = static_cast<std::uint64_t>(usable_processors());
  command.number("--jobs", arguments.jobs, 1, most_jobs, "Tools to run at once");
}

void add_timeout(Subcommand& command) {
  Arguments& arguments = command.arguments;
  command.number("--timeout", arguments.timeout_seconds, 1, most_timeout_seconds,
                 fmt::format("Seconds for each run of Yosys or nextpnr ({} unless a plan says)",
                             default_timeout_seconds));
}

void add_job_limits(Subcommand& command) {
  add_jobs(command);
  add_timeout(command);
}

void add_output_folder(Subcommand& command) {
  Arguments& arguments = command.arguments;
  command.required_text("--out", arguments.out_folder, "DIR", "A new or empty folder");
  command.flag("--force", arguments.force, "Replace files of the same names in that folder");
}

}  // namespace roundfold
