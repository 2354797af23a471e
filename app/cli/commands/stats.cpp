// roundfold stats
#include <fmt/format.h>

#include "app/analysis/stats/output.hpp"
#include "app/cli/subcommand.hpp"
#include "support/work_queue.hpp"

namespace roundfold {
namespace {

using stats::InputFormat;

constexpr std::uint64_t most_sequences = 1'000'000'000'000;

struct ParameterFlag {
  const char* flag;
  const char* field;
  std::size_t stats::Parameters::*value;
  std::size_t least;
  std::size_t most;
  const char* help;
};

constexpr std::array<ParameterFlag, 6> parameter_flags{
    {{"--frequency-block-bits", "frequency_block_bits", &stats::Parameters::frequency_block_bits, 2,
      stats::most_sequence_bits, "BlockFrequency's M (128)"},
     {"--template-bits", "template_bits", &stats::Parameters::template_bits, 2, 21,
      "NonOverlappingTemplate's m (9)"},
     {"--overlapping-bits", "overlapping_bits", &stats::Parameters::overlapping_bits, 4, 16,
      "OverlappingTemplate's m (9)"},
     {"--entropy-bits", "entropy_bits", &stats::Parameters::entropy_bits, 1, 23,
      "ApproximateEntropy's m (10)"},
     {"--serial-bits", "serial_bits", &stats::Parameters::serial_bits, 2, 24, "Serial's m (16)"},
     {"--complexity-block-bits", "complexity_block_bits", &stats::Parameters::complexity_block_bits,
      500, 5000, "LinearComplexity's M (500)"}}};

struct StatsFlags {
  Strings files;
  TextFlag input_format;
  std::optional<std::uint64_t> sequence_bits;
  std::optional<std::uint64_t> sequences;
  bool corrected = false;
  std::optional<std::uint64_t> jobs;
  std::array<std::optional<std::uint64_t>, parameter_flags.size()> parameters;
  bool json = false;
};

stats::AnalysisRequest request_of(const StatsFlags& flags) {
  stats::Parameters parameters{.corrected = flags.corrected};
  for (std::size_t i = 0; i < parameter_flags.size(); ++i) {
    if (const auto& given = flags.parameters[i]) parameters.*parameter_flags[i].value = *given;
  }
  if (parameters.corrected && parameters.overlapping_bits != stats::Parameters{}.overlapping_bits) {
    throw InputError("--corrected has constants only for --overlapping-bits 9");
  }
  return {.sequence_bits = flags.sequence_bits,
          .sequences = flags.sequences,
          .parameters = parameters,
          .jobs = flags.jobs.value_or(usable_processors())};
}

std::optional<InputFormat> given_format(const StatsFlags& flags) {
  if (!flags.input_format) return std::nullopt;
  const std::string name = lower(flags.input_format.text);
  at_place("--input-format", [&] { require_known("format", name, {"binary", "text"}); });
  return name == "text" ? InputFormat::text : InputFormat::binary;
}

const char* format_name(InputFormat format) {
  return format == InputFormat::text ? "text" : "binary";
}

// What the user might not expect about how the input was read.
Strings notes_on(const stats::Analysis& analysis, const stats::AnalysisRequest& request,
                 const stats::BitReader& reader) {
  Strings notes;
  if (!reader.doubt().empty()) notes.push_back(reader.doubt());
  if (analysis.sequences > 1 && !request.sequence_bits && !request.sequences) {
    notes.emplace_back("The input is long, so it was cut up; --sequence-bits sets another length.");
  }
  if (analysis.skipped_bits > 0) {
    notes.push_back(fmt::format(
        "As in NIST's program, each sequence starts on a 32-bit word, which skips {}; --corrected "
        "skips none.",
        counted(analysis.skipped_bits, "bit")));
  }
  if (analysis.left_over_bits > 0U) {
    notes.push_back(fmt::format("Left untested at the end, as too few for a sequence: {}.",
                                counted(*analysis.left_over_bits, "bit")));
  }
  if (analysis.ones == 0 || analysis.ones == analysis.sequences * analysis.sequence_bits) {
    notes.push_back(fmt::format("Every bit is {}.", analysis.ones == 0 ? 0 : 1));
  }
  return notes;
}

Json parameters_json(const stats::Parameters& parameters) {
  Json fields = {{"corrected", parameters.corrected}};
  for (const ParameterFlag& flag : parameter_flags) fields[flag.field] = parameters.*flag.value;
  return fields;
}

ExitCode stats_command(const StatsFlags& flags) {
  if (flags.files.size() > 1) throw InputError("stats takes one file; cat joins several");
  const stats::AnalysisRequest request = request_of(flags);
  stats::BitReader reader(flags.files.empty() ? "-" : flags.files.front(), given_format(flags));
  const stats::Analysis analysis = stats::analyse(reader, request);
  const Strings notes = notes_on(analysis, request, reader);

  if (flags.json) {
    Json fields = {{"input", reader.name()},
                   {"input_format", format_name(reader.format())},
                   {"parameters", parameters_json(request.parameters)},
                   {"notes", notes}};
    fields.update(stats::analysis_json(analysis));
    fmt::print("{}", to_text(document(fields)));
    return ExitCode::done;
  }
  fmt::print("{}\n{}, read as {}: {} of {}, with {}.\n", stats::analysis_text(analysis),
             reader.name(), format_name(reader.format()), counted(analysis.sequences, "sequence"),
             counted(analysis.sequence_bits, "bit"),
             request.parameters.corrected ? "corrected constants" : "NIST's constants");
  for (const std::string& note : notes) fmt::print("{}\n", note);
  return ExitCode::done;
}

}  // namespace

void declare_stats(CommandLine& commands) {
  auto [command, flags] =
      commands.add("stats", "Run the randomness tests of NIST SP 800-22", stats_command);
  command.files("FILE", flags.files,
                "Packed bits, or text of 0s and 1s; without one, or for -, standard input");
  command.text("--input-format", flags.input_format, "KIND",
               "binary or text (recognised from the start of the input)");
  command.number("--sequence-bits", flags.sequence_bits, 1, stats::most_sequence_bits,
                 "Length of a sequence (all of under 10000000 bits, or else 1000000)");
  command.number("--sequences", flags.sequences, 1, most_sequences,
                 "Stop after this many (all that the input has)");
  command.flag("--corrected", flags.corrected, "Without the slips of NIST's program");
  command.number("--jobs", flags.jobs, 1, most_jobs,
                 "Sequences to test at once (one for each processor)");
  for (std::size_t i = 0; i < parameter_flags.size(); ++i) {
    const ParameterFlag& parameter = parameter_flags[i];
    command.number(parameter.flag, flags.parameters[i], parameter.least, parameter.most,
                   parameter.help);
  }
}

}  // namespace roundfold
