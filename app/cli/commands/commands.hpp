// The commands, apart from the parsing of their arguments. Each prints to standard output.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "support/error.hpp"
#include "support/hdl_sources.hpp"
#include "support/text.hpp"

namespace roundfold {

// What the command line said. Each command reads the fields that it has flags for.
struct Arguments {
  static constexpr std::uint64_t not_given = ~std::uint64_t{0};

  std::string subject;  // the algorithm, design or plan
  Strings files;
  bool json = false;

  std::string engine;
  std::string mode;  // empty if not given
  std::string revision;
  std::uint64_t digest_bits = 0;
  std::uint64_t block_bits = not_given;
  std::string byte_order;
  std::uint64_t sample = not_given;
  bool strict = false;
  std::uint64_t bytes = not_given;
  std::string clock_mhz;

  std::uint64_t cases = 0;
  std::uint64_t seed = 1;
  std::string wave_file;
  bool coverage = false;
  bool four_state = false;
  std::string rtl_folder;
  HdlSources own_rtl;
  std::string key_lengths;

  std::string device;
  std::uint64_t seeds = 1;
  std::uint64_t timeout_seconds = 0;  // 0 leaves it to the plan
  std::uint64_t jobs = 1;
  std::string executor = "local";
  Strings sbatch_options;
  std::string out_folder;
  bool force = false;

  // The flags that were given, by their long names, for commands in which one rules out another.
  std::map<std::string, std::string> given;

  [[nodiscard]] bool has(const std::string& flag) const { return given.contains(flag); }

  [[nodiscard]] std::string text(const std::string& flag) const {
    return has(flag) ? given.at(flag) : "";
  }

  [[nodiscard]] std::optional<std::uint64_t> number(const std::string& flag, std::uint64_t least,
                                                    std::uint64_t most) const {
    if (!has(flag)) return std::nullopt;
    return at_place(flag, [&] { return parse_number(given.at(flag), least, most); });
  }
};

inline std::optional<std::uint64_t> if_given(std::uint64_t argument) {
  return argument == Arguments::not_given ? std::nullopt : std::optional(argument);
}

ExitCode list_command(const Arguments& arguments);
ExitCode kat_command(const Arguments& arguments);
ExitCode sim_command(const Arguments& arguments);
ExitCode prove_command(const Arguments& arguments);
ExitCode synth_command(const Arguments& arguments);
ExitCode bench_command(const Arguments& arguments);
ExitCode sweep_command(const Arguments& arguments);
ExitCode worker_command(const Arguments& arguments);
ExitCode report_command(const Arguments& arguments);
ExitCode pick_command(const Arguments& arguments);
ExitCode trace_command(const Arguments& arguments);
ExitCode vectors_command(const Arguments& arguments);
ExitCode export_command(const Arguments& arguments);
ExitCode bitstream_command(const Arguments& arguments);
ExitCode offload_command(const Arguments& arguments);
ExitCode hash_command(const Arguments& arguments);
ExitCode encrypt_command(const Arguments& arguments);
ExitCode decrypt_command(const Arguments& arguments);
ExitCode stats_command(const Arguments& arguments);
ExitCode study_command(const Arguments& arguments);
ExitCode cache_command(const Arguments& arguments);
ExitCode doctor_command(const Arguments& arguments);

}  // namespace roundfold
