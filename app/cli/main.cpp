// Runs the command line, and turns errors into exit codes.
#include <csignal>
#include <cstdio>

#include "app/cli/subcommand.hpp"
#include "support/files.hpp"
#include "support/interrupt.hpp"

namespace roundfold {
namespace {

ExitCode run(int argc, char** argv) {
  CommandLine commands;
  declare_commands(commands);
  return commands.run(argc, argv);
}

int complain(const char* message, ExitCode code) {
  std::fflush(stdout);
  std::fprintf(stderr, "roundfold: %s\n", message);
  return static_cast<int>(code);
}

}  // namespace
}  // namespace roundfold

int main(int argc, char** argv) {
  using namespace roundfold;
  catch_interrupts();
  try {
    const ExitCode code = run(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw ToolError("cannot write the output: " + system_error_text());
    return static_cast<int>(code);
  } catch (const Error& error) {
    return complain(error.what(), error.code());
  } catch (const std::bad_alloc&) {
    return complain("out of memory", ExitCode::tool_failed);
  } catch (const std::exception& error) {
    return complain(error.what(), ExitCode::tool_failed);
  } catch (const Interrupted& interruption) {
    complain("interrupted; only finished work is kept", ExitCode::done);
    // Dying of the signal itself tells a calling shell to stop too.
    std::signal(interruption.signal, SIG_DFL);
    std::raise(interruption.signal);
    return 128 + interruption.signal;
  }
}
