// roundfold study
#include "app/analysis/studies/study.hpp"

#include <fmt/format.h>

#include "app/cli/shared_flags.hpp"
#include "app/report/figure.hpp"

namespace roundfold {
namespace {

struct StudyFlags : studies::Flags {
  std::string name;
  OutputFolder out;
  bool json = false;
};

std::string tables_text(const std::vector<Table>& tables) {
  Strings texts;
  for (const Table& table : tables) texts.push_back(table.title + "\n" + table_text(table));
  return join(texts, "\n");
}

ExitCode study_command(const StudyFlags& flags) {
  const studies::Study& study = studies::study_named(lower(flags.name));
  study.check(flags);
  const studies::Experiment experiment = study.prepare(flags);
  const fs::path folder =
      flags.out.path.empty() ? fs::path("results") / study.name : fs::path(flags.out.path);
  // Better to learn of these now than after the work.
  find_tool(gnuplot_spec);
  write_folder(folder, {}, flags.out.force);

  const studies::Findings findings = experiment();
  Json fields = {{"study", study.name}};
  fields.update(findings.fields);
  const std::string json = to_text(document(fields));
  const std::string text = tables_text(findings.tables);
  // The figure comes last, so that a gnuplot that breaks loses no measurement.
  write_folder(folder, {{study.name + ".json", json}, {study.name + ".txt", text}},
               flags.out.force);
  write_file(folder / (study.name + ".svg"), svg_of(lettered(findings.panels)));

  fmt::print("{}", flags.json ? json : text);
  std::fflush(stdout);
  fmt::print(stderr, "\nTable, figure and JSON: {}.txt, .svg and .json\n",
             (folder / study.name).string());
  return ExitCode::done;
}

}  // namespace

void declare_study(CommandLine& commands) {
  auto [command, flags] = commands.add("study", "Redo a published experiment", study_command);
  command.required_text("NAME", flags.name, "", one_of(studies::names()));
  command.text("--out", flags.out.path, "DIR", "A new or empty folder (results/NAME)");
  add_force(command, flags.out.force);
  command.text("--messages", flags.messages, "FILE",
               "randomness: the SHA-3 competition's known-answer messages");
  command.text("--document", flags.document, "FILE",
               "randomness: any file, whose overlapping windows are hashed");
  command.text("--digest-bits", flags.digest_bits, "N", "randomness: 256, the default, or 512");
  command.text("--seed", flags.seed, "N",
               "randomness and avalanche: seed of the keys and plaintexts (1)");
  command.text("--jobs", flags.jobs, "N",
               "randomness and avalanche: threads (one for each processor)");
  command.text("--samples", flags.samples, "N",
               "avalanche: for each input bit (4096); the timings: of each time (51)");
}

}  // namespace roundfold
