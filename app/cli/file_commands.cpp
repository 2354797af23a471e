// The arguments of the commands that work on files and pipes.
#include "algorithms/registry.hpp"
#include "app/analysis/studies/study.hpp"
#include "app/cli/declarations.hpp"
#include "app/cli/files/digester.hpp"
#include "app/measure/engine_names.hpp"

namespace roundfold {
namespace {

void declare_hash(Subcommand& command) {
  command.required_text("ALGORITHM", command.arguments.subject, "", one_of(hash_algorithms()));
  command.files("FILE", "Without any, or for -, standard input");
  command.record(hash_flags());
}

void declare_crypt(Subcommand& command) {
  command.required_text("ALGORITHM", command.arguments.subject, "",
                        one_of(algorithms_with_cores()));
  command.files("FILE", "Without one, or for -, standard input");
  command.record(crypt_flags());
  command.footer(crypt_warning);
}

void declare_stats(Subcommand& command) {
  command.files("FILE", "Packed bits, or text of 0s and 1s; without one, or for -, standard input");
  command.record(
      {{"--input-format", "KIND", "binary or text (recognised from the start of the input)"},
       {"--sequence-bits", "N",
        "Length of a sequence (all of under 10000000 bits, or else 1000000)"},
       {"--sequences", "N", "Stop after this many (all that the input has)"},
       {"--corrected", "", "Without the slips of NIST's program"},
       {"--jobs", "N", "Sequences to test at once (one for each processor)"},
       {"--frequency-block-bits", "N", "BlockFrequency's M (128)"},
       {"--template-bits", "N", "NonOverlappingTemplate's m (9)"},
       {"--overlapping-bits", "N", "OverlappingTemplate's m (9)"},
       {"--entropy-bits", "N", "ApproximateEntropy's m (10)"},
       {"--serial-bits", "N", "Serial's m (16)"},
       {"--complexity-block-bits", "N", "LinearComplexity's M (500)"}});
}

void declare_study(Subcommand& command) {
  Arguments& arguments = command.arguments;
  command.required_text("NAME", arguments.subject, "", one_of(studies::names()));
  command.text("--out", arguments.out_folder, "DIR", "A new or empty folder (results/NAME)");
  command.flag("--force", arguments.force, "Replace files of the same names in that folder");
  command.record(
      {{"--messages", "FILE", "randomness: the SHA-3 competition's known-answer messages"},
       {"--document", "FILE", "randomness: any file, whose overlapping windows are hashed"},
       {"--digest-bits", "N", "randomness: 256, the default, or 512"},
       {"--seed", "N", "randomness and avalanche: seed of the keys and plaintexts (1)"},
       {"--jobs", "N", "randomness and avalanche: threads (one for each processor)"},
       {"--samples", "N", "avalanche: for each input bit (4096); the timings: of each time (51)"}});
}

}  // namespace

void declare_file_commands(CommandLine& commands) {
  declare_hash(
      commands.add_filter("hash", "Print or check digests, as sha256sum does", hash_command));
  declare_crypt(
      commands.add_filter("encrypt", "Encrypt a file, without authentication", encrypt_command));
  declare_crypt(
      commands.add_filter("decrypt", "Decrypt a file, without authentication", decrypt_command));
  declare_stats(commands.add("stats", "Run the randomness tests of NIST SP 800-22", stats_command));
  declare_study(commands.add("study", "Redo a published experiment", study_command));
}

}  // namespace roundfold
