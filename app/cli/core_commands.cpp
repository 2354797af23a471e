// The arguments of the commands that check and measure cores and kernels.
#include <fmt/format.h>

#include <limits>

#include "app/cli/declarations.hpp"
#include "app/cli/files/digester.hpp"
#include "app/measure/engine_names.hpp"
#include "app/measure/hardware_point.hpp"
#include "app/measure/software_point.hpp"
#include "support/work_queue.hpp"

namespace roundfold {
namespace {

constexpr std::uint64_t default_proof_seconds = 120;
constexpr std::uint64_t most_cases = 1'000'000'000'000;

void add_engine(Subcommand& command, const std::string& fallback, const Strings& engines) {
  Arguments& arguments = command.arguments;
  arguments.engine = fallback;
  command.required_text("ALGORITHM", arguments.subject, "", one_of(all_algorithms()));
  command.text("--on", arguments.engine, "ENGINE", one_of(engines));
}

void declare_kat(Subcommand& command) {
  Arguments& arguments = command.arguments;
  add_engine(command, "", engine_names());
  command.files("FILE", "Vector files; without any, the built-in answers");
  command.text("--mode", arguments.mode, "MODE",
               "ecb, cbc, ctr, xts or spice-counter; for a hash, single or tree");
  command.number("--digest-bits", arguments.digest_bits, 1, most_digest_bits,
                 "Size of the digests");
  command.number("--block-bits", arguments.block_bits, 0, 8 * most_message_bytes,
                 "Run only HPC's records of this size");
  add_revision(command);
  command.text("--byte-order", arguments.byte_order, "ORDER",
               "memory or reversed, if the file departs from its layout's");
  command.number("--sample", arguments.sample, 0, most_cases,
                 "Run only N slow records of each file, such as Monte Carlo, and skip the rest");
  command.flag("--strict", arguments.strict, "Fail if a record is skipped");
  add_own_core(command);
  add_rtl_folder(command);
}

void declare_sim(Subcommand& command) {
  Arguments& arguments = command.arguments;
  add_design(command);
  command.number("--cases", arguments.cases, 1, most_cases,
                 "Blocks or messages to check (2000; 200 for a netlist, 20 under Icarus)");
  command.number("--seed", arguments.seed, 0, std::numeric_limits<std::uint64_t>::max(),
                 "Seed of the random traffic");
  command.text("--wave", arguments.wave_file, "FILE", "Write the waveform as FST");
  command.flag("--coverage", arguments.coverage, "Report line, toggle and state coverage");
  command.flag("--four-state", arguments.four_state, "Replay the run under Icarus, to find X");
  command.text("--netlist", arguments.device, "DEVICE", "Simulate what is synthesized for it");
  command.number("--timeout", arguments.timeout_seconds, 1, most_timeout_seconds,
                 fmt::format("Seconds for each run of Yosys ({})", default_timeout_seconds));
  add_own_core(command);
}

void declare_prove(Subcommand& command) {
  Arguments& arguments = command.arguments;
  arguments.timeout_seconds = default_proof_seconds;
  add_design(command);
  add_jobs(command);
  command.number("--timeout", arguments.timeout_seconds, 1, most_timeout_seconds,
                 "Seconds for each run of Yosys or z3");
  command.flag("--strict", arguments.strict, "Changes nothing: an unfinished proof always fails");
}

void declare_synth(Subcommand& command) {
  add_design(command);
  command.text("--device", command.arguments.device, "DEVICE", one_of(device_names()));
  command.number("--seeds", command.arguments.seeds, 0, most_seeds,
                 "Route with seeds 1 to N; 0 gives the area alone");
  add_own_core(command);
  add_job_limits(command);
}

void declare_bench(Subcommand& command) {
  add_engine(command, "cpu", software_engine_names());
  command.text("--mode", command.arguments.mode, "MODE",
               "ecb, cbc, ctr, xts or spice-counter; for a hash, single, many or tree");
  command.number("--block-bits", command.arguments.block_bits, 1, 8 * most_message_bytes,
                 "Size of HPC's blocks (128)");
  command.number(
      "--bytes", command.arguments.bytes, 1, most_message_bytes,
      fmt::format("Length of the message (the blocks that fit in {})", default_message_bytes));
  command.text("--clock-mhz", command.arguments.clock_mhz, "F",
               "Clock of an 8-bit processor (16 for the AVR, 12 for the 8052)");
  add_revision(command);
}

void add_sized_algorithm(Subcommand& command) {
  command.required_text("ALGORITHM", command.arguments.subject, "", one_of(all_algorithms()));
  command.record({{"--block-bits", "N", "Size of HPC's block"},
                  {"--digest-bits", "N", "Size of a digest (the state's)"},
                  {"--revision", "V", "An earlier version: 1.1, or 1998 for HPC"}});
}

void declare_trace(Subcommand& command) {
  add_sized_algorithm(command);
  command.record(
      {{"--key", "HEX", "The key (zeros, or for a hash none)"},
       {"--key-file", "FILE", "The key, in a file"},
       {"--key-format", "raw|hex", "How that file holds it (raw, unless it looks typed)"},
       {"--tweak", "HEX", "Threefish's tweak, or HPC's spice (zeros)", "--spice"},
       {"--input", "HEX", "One block (zeros), or a message (empty)"},
       {"--decrypt", "", "The input is ciphertext"}});
}

void declare_vectors(Subcommand& command) {
  add_sized_algorithm(command);
  add_output_folder(command);
  command.record({{"--cases", "N", "How many (100)"},
                  {"--seed", "N", "Seed of their inputs (1)"},
                  {"--key-bytes", "N", "Length of the keys (the usual one, or for a hash none)"}});
}

void declare_sweep(Subcommand& command) {
  Arguments& arguments = command.arguments;
  command.required_text("PLAN", arguments.subject, "",
                        "A TOML file, or the built-in plan quick or full");
  command.text("--out", arguments.out_folder, "DIR", "Where the report goes (results/PLAN)");
  command.record({{"--resume", "", "Keep the rows in DIR that still hold, and run only the rest"},
                  {"--dry-run", "", "List the points that would run, and write nothing"}});
  command.text("--executor", arguments.executor, "NAME", "What runs the jobs: local or slurm");
  command.record(
      {{"--partition", "NAME", "Slurm's partition"}, {"--account", "NAME", "Slurm's account"}});
  command.list("--sbatch-option", arguments.sbatch_options, "OPTION",
               "Any other, such as --sbatch-option=--qos=long; it may be repeated");
  arguments.jobs = 0;
  command.number(
      "--jobs", arguments.jobs, 1, most_jobs,
      fmt::format("Jobs to run at once (one for each processor; {} on Slurm)", most_jobs));
  add_timeout(command);
  add_rtl_folder(command);
}

void declare_report(Subcommand& command) {
  command.required_files("DIR", "Folders that sweeps wrote, or the word shipped");
  command.text("--out", command.arguments.out_folder, "DIR", "Where the report goes (in place)");
  command.record({{"--diff", "", "Show what changed from the first of two runs to the second"}});
  command.flag("--force", command.arguments.force, "Replace the rows in DIR, even measured ones");
}

void declare_pick(Subcommand& command) {
  command.required_text("ALGORITHM", command.arguments.subject, "", one_of(all_algorithms()));
  command.record({{"--device", "D", "Only this FPGA or 8-bit processor"},
                  {"--max-luts", "N", "LUTs of a core"},
                  {"--max-cells", "N", "Logic cells of a core"},
                  {"--max-brams", "N", "Block RAMs of a core"},
                  {"--max-flash", "N", "Bytes of flash of an 8-bit kernel"},
                  {"--max-ram", "N", "Bytes of RAM of an 8-bit kernel"},
                  {"--min-mbps", "F", "Throughput, in Mbit/s"},
                  {"--single-stream", "", "Judge by one chained stream: CBC, or one message"},
                  {"--decrypt", "", "It must decrypt too"},
                  {"--unmasked", "", "Also offer mask=no cores, whose output shows working state"},
                  {"--block-bits", "N", "Only rows with this size of HPC's block"},
                  {"--all", "", "List every row, whatever its status and the limits"}});
  command.list("--results", command.arguments.files, "DIR",
               "A sweep's folder, instead of the shipped results; may be repeated");
}

void declare_list(Subcommand& command) {
  command.text("ALGORITHM", command.arguments.subject, "", "Only this algorithm or family");
}

}  // namespace

void declare_core_commands(CommandLine& commands) {
  declare_list(commands.add("list", "Show designs, parameters, engines and devices", list_command));
  declare_pick(
      commands.add("pick", "Find the designs or kernels that meet your limits", pick_command));
  declare_kat(commands.add("kat", "Run known answers on an engine", kat_command));
  declare_sim(
      commands.add("sim", "Compare a design's RTL with its models on every clock", sim_command));
  declare_prove(commands.add("prove", "Prove a design's handshakes and rounds", prove_command));
  declare_synth(
      commands.add("synth", "Verify, synthesize, place and route a design", synth_command));
  declare_bench(
      commands.add("bench", "Time a CPU kernel, or count an 8-bit one's cycles", bench_command));
  declare_sweep(commands.add("sweep", "Run a plan and write its report", sweep_command));
  declare_report(commands.add("report", "Redraw, merge or compare results", report_command));
  declare_trace(
      commands.add("trace", "Print the subkeys, and the state after each round", trace_command));
  declare_vectors(
      commands.add("vectors", "Write stimulus and answers for another bench", vectors_command));
}

}  // namespace roundfold
