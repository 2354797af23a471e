// The one list of commands, in the order of --help.
#include "app/cli/subcommand.hpp"

// Declares and calls a function that a file in commands/ defines, so that it needs no header.
#define ROUNDFOLD_COMMAND(declare) \
  void declare(CommandLine&);      \
  declare(commands)

namespace roundfold {

void declare_commands(CommandLine& commands) {
  ROUNDFOLD_COMMAND(declare_list);
  ROUNDFOLD_COMMAND(declare_pick);
  ROUNDFOLD_COMMAND(declare_kat);
  ROUNDFOLD_COMMAND(declare_sim);
  ROUNDFOLD_COMMAND(declare_adapt);
  ROUNDFOLD_COMMAND(declare_prove);
  ROUNDFOLD_COMMAND(declare_synth);
  ROUNDFOLD_COMMAND(declare_bench);
  ROUNDFOLD_COMMAND(declare_sweep);
  ROUNDFOLD_COMMAND(declare_report);
  ROUNDFOLD_COMMAND(declare_trace);
  ROUNDFOLD_COMMAND(declare_vectors);
  ROUNDFOLD_COMMAND(declare_export);
  ROUNDFOLD_COMMAND(declare_bitstream);
  ROUNDFOLD_COMMAND(declare_offload);
  ROUNDFOLD_COMMAND(declare_hash);
  ROUNDFOLD_COMMAND(declare_encrypt);
  ROUNDFOLD_COMMAND(declare_decrypt);
  ROUNDFOLD_COMMAND(declare_stats);
  ROUNDFOLD_COMMAND(declare_study);
  ROUNDFOLD_COMMAND(declare_doctor);
  ROUNDFOLD_COMMAND(declare_cache);
  ROUNDFOLD_COMMAND(declare_completion);
  ROUNDFOLD_COMMAND(declare_worker);
}

}  // namespace roundfold
