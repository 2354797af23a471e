// The command line: which command takes which arguments, and how errors become exit codes.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <limits>
#include <list>

#include "app/commands/commands.hpp"
#include "app/files/digester.hpp"
#include "app/files/flags.hpp"
#include "app/hardware_point.hpp"
#include "app/software_point.hpp"
#include "support/interrupt.hpp"
#include "support/work_queue.hpp"

namespace roundfold {
namespace {

constexpr std::uint64_t most_jobs = 1024;
constexpr std::uint64_t default_proof_seconds = 120;
constexpr std::uint64_t most_cases = 1'000'000'000'000;

// One command's parser, with the arguments that it fills.
class Subcommand {
 public:
  using Run = ExitCode (*)(const Arguments&);

  Subcommand(CLI::App& app, const std::string& name, const std::string& summary, Run action)
      : parser_(*app.add_subcommand(name, summary)), run_(action) {
    parser_.allow_extras();
  }

  // For `Arguments::given`.
  void record(const std::vector<Flag>& flags) {
    for (const Flag& flag : flags) {
      const auto note = [this, name = flag.name](const std::string& value) {
        arguments.given[name] = value;
      };
      const std::string names = flag.alias.empty() ? flag.name : flag.name + "," + flag.alias;
      if (flag.kind.empty()) {
        parser_.add_flag_callback(
            names, [note] { note(""); }, flag.help);
      } else {
        parser_.add_option_function<std::string>(names, note, flag.help)->type_name(flag.kind);
      }
    }
  }

  void footer(const std::string& text) { parser_.footer(text); }

  CLI::Option* text(const std::string& name, std::string& value, const std::string& kind,
                    const std::string& help) {
    return parser_.add_option(name, value, help)->type_name(kind)->default_str(value);
  }

  CLI::Option* files(const std::string& name, const std::string& help) {
    return parser_.add_option(name, arguments.files, help)->type_name("");
  }

  // It may be repeated. With `takes_several`, one flag also takes all the words up to the next.
  void list(const std::string& name, Strings& values, const std::string& kind,
            const std::string& help, bool takes_several = false) {
    parser_.add_option(name, values, help)->type_name(kind)->allow_extra_args(takes_several);
  }

  void flag(const std::string& name, bool& value, const std::string& help) {
    parser_.add_flag(name, value, help);
  }

  // CLI11's own conversion would take -1 as a huge number and 010 as eight.
  void number(const std::string& name, std::uint64_t& value, std::uint64_t least,
              std::uint64_t most, const std::string& help) {
    const auto convert = [=, &value](const std::string& digits) {
      value = at_place(name, [&] { return parse_number(digits, least, most); });
    };
    auto* option = parser_.add_option_function<std::string>(name, convert, help)->type_name("N");
    if (value >= least && value <= most) option->default_str(std::to_string(value));
  }

  [[nodiscard]] const std::string& name() const { return parser_.get_name(); }
  [[nodiscard]] bool chosen() const { return parser_.parsed(); }

  void refuse_extras() const {
    Strings extras = parser_.remaining();
    std::erase(extras, "--");
    if (extras.empty()) return;
    Strings options;
    for (const CLI::Option* option : parser_.get_options()) {
      if (option->nonpositional()) options.push_back(option->get_name());
    }
    throw InputError(fmt::format("unexpected argument {}; {} takes {}", excerpt(extras.front()),
                                 name(), one_of(options)));
  }

  [[nodiscard]] ExitCode run() const { return run_(arguments); }

  Arguments arguments;

 private:
  CLI::App& parser_;
  Run run_;
};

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
  command.text("DESIGN", command.arguments.subject, "", "Such as threefish-256:unroll=4,stages=5")
      ->required();
  add_rtl_folder(command);
}

void add_engine(Subcommand& command, const std::string& fallback, const Strings& engines) {
  Arguments& arguments = command.arguments;
  arguments.engine = fallback;
  command.text("ALGORITHM", arguments.subject, "", one_of(all_algorithms()))->required();
  command.text("--on", arguments.engine, "ENGINE", one_of(engines));
}

void add_jobs(Subcommand& command) {
  Arguments& arguments = command.arguments;
  arguments.jobs = static_cast<std::uint64_t>(usable_processors());
  command.number("--jobs", arguments.jobs, 1, most_jobs, "Tools to run at once");
}

void add_job_limits(Subcommand& command) {
  Arguments& arguments = command.arguments;
  add_jobs(command);
  command.number("--timeout", arguments.timeout_seconds, 1, most_timeout_seconds,
                 fmt::format("Seconds for each run of Yosys or nextpnr ({} unless a plan says)",
                             default_timeout_seconds));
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
  arguments.cases = default_cases;
  add_design(command);
  command.number("--cases", arguments.cases, 1, most_cases, "Blocks or messages to check");
  command.number("--seed", arguments.seed, 0, std::numeric_limits<std::uint64_t>::max(),
                 "Seed of the random traffic");
  command.text("--wave", arguments.wave_file, "FILE", "Write the waveform as FST");
  add_own_core(command);
}

void declare_prove(Subcommand& command) {
  Arguments& arguments = command.arguments;
  arguments.timeout_seconds = default_proof_seconds;
  add_design(command);
  add_jobs(command);
  command.number("--timeout", arguments.timeout_seconds, 1, most_timeout_seconds,
                 "Seconds for each run of Yosys or z3");
  command.flag("--strict", arguments.strict, "Fail if a proof times out or is only bounded");
}

void declare_synth(Subcommand& command) {
  add_design(command);
  command.text("--device", command.arguments.device, "DEVICE", one_of(device_names()));
  command.number("--seeds", command.arguments.seeds, 1, most_seeds, "Route with seeds 1 to N");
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

void add_output_folder(Subcommand& command) {
  Arguments& arguments = command.arguments;
  command.text("--out", arguments.out_folder, "DIR", "A new or empty folder")->required();
  command.flag("--force", arguments.force, "Replace files of the same names in that folder");
}

void add_sized_algorithm(Subcommand& command) {
  command.text("ALGORITHM", command.arguments.subject, "", one_of(all_algorithms()))->required();
  command.record({{"--block-bits", "N", "Size of HPC's block"},
                  {"--digest-bits", "N", "Size of a digest (the state's)"},
                  {"--revision", "V", "An earlier version: 1.1, or 1998 for HPC"}});
}

void declare_trace(Subcommand& command) {
  add_sized_algorithm(command);
  command.record({{"--key", "HEX", "The key (zeros, or for a hash none)"},
                  {"--key-file", "FILE", "The key, as raw bytes"},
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

void declare_export(Subcommand& command) {
  Arguments& arguments = command.arguments;
  command.text("ALGORITHM", arguments.subject, "", "Such as threefish-256")->required();
  command.text("--on", arguments.engine, "ENGINE", one_of(mcu::engine_names()))->required();
  add_output_folder(command);
  add_revision(command);
}

void declare_sweep(Subcommand& command) {
  Arguments& arguments = command.arguments;
  command.text("PLAN", arguments.subject, "", "A TOML file, or the built-in plan quick")
      ->required();
  command.text("--out", arguments.out_folder, "DIR", "Where the report goes (results/PLAN)");
  command.text("--executor", arguments.executor, "NAME", "What runs the jobs");
  add_job_limits(command);
  add_rtl_folder(command);
}

void declare_report(Subcommand& command) {
  command.files("DIR", "Folders that sweeps wrote")->required();
  command.text("--out", command.arguments.out_folder, "DIR", "Where the report goes (in place)");
}

void declare_list(Subcommand& command) {
  command.text("ALGORITHM", command.arguments.subject, "", "Only this algorithm or family");
}

void declare_hash(Subcommand& command) {
  command.text("ALGORITHM", command.arguments.subject, "", one_of(hash_algorithms()))->required();
  command.files("FILE", "Without any, or for -, standard input");
  command.record(hash_flags());
}

void declare_crypt(Subcommand& command) {
  command.text("ALGORITHM", command.arguments.subject, "", one_of(all_algorithms()))->required();
  command.files("FILE", "Without one, or for -, standard input");
  command.record(crypt_flags());
  command.footer(crypt_warning);
}

ExitCode run(int argc, char** argv) {
  CLI::App app("Verifies, synthesizes and times ciphers, to tell where each should run.",
               "roundfold");
  app.allow_extras()->require_subcommand(0, 1);
  app.set_version_flag("--version", "roundfold " ROUNDFOLD_VERSION);

  std::list<Subcommand> commands;
  const auto add_filter = [&](const char* name, const char* summary, Subcommand::Run run) -> auto& {
    return commands.emplace_back(app, name, summary, run);
  };
  const auto add = [&](const char* name, const char* summary, Subcommand::Run run) -> auto& {
    Subcommand& command = add_filter(name, summary, run);
    command.flag("--json", command.arguments.json, "Print a JSON document");
    return command;
  };
  declare_list(add("list", "Show designs, parameters, engines and devices", list_command));
  declare_kat(add("kat", "Run known answers on an engine", kat_command));
  declare_sim(add("sim", "Compare a design's RTL with its models on every clock", sim_command));
  declare_prove(add("prove", "Prove a design's handshakes and rounds", prove_command));
  declare_synth(add("synth", "Verify, synthesize, place and route a design", synth_command));
  declare_bench(add("bench", "Time a CPU kernel, or count an 8-bit one's cycles", bench_command));
  declare_sweep(add("sweep", "Run a plan and write its report", sweep_command));
  declare_report(add("report", "Redraw or merge results", report_command));
  declare_trace(add("trace", "Print the subkeys, and the state after each round", trace_command));
  declare_vectors(add("vectors", "Write stimulus and answers for another bench", vectors_command));
  declare_export(add("export", "Write an 8-bit kernel as a folder of its own", export_command));
  declare_hash(add_filter("hash", "Print or check digests, as sha256sum does", hash_command));
  declare_crypt(add_filter("encrypt", "Encrypt a file, without authentication", encrypt_command));
  declare_crypt(add_filter("decrypt", "Decrypt a file, without authentication", decrypt_command));
  add("doctor", "Show which tools were found, and how to get the rest", doctor_command);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitCode::done;
  } catch (const CLI::ParseError& error) {
    const std::string command =
        app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ";
    throw InputError(fmt::format("{}; see roundfold {}--help", error.what(), command));
  }

  Strings names;
  for (const Subcommand& command : commands) names.push_back(command.name());
  if (!app.remaining().empty()) require_known("command", app.remaining().front(), names);
  for (const Subcommand& command : commands) {
    if (!command.chosen()) continue;
    command.refuse_extras();
    return command.run();
  }
  throw InputError(fmt::format("name a command: {}; see roundfold --help", one_of(names)));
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
