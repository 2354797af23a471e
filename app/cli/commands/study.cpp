// roundfold study
#include "app/analysis/studies/study.hpp"

#include <fmt/format.h>

#include "app/report/figure.hpp"

namespace roundfold {
namespace {

std::string tables_text(const std::vector<Table>& tables) {
  Strings texts;
  for (const Table& table : tables) texts.push_back(table.title + "\n" + table_text(table));
  return join(texts, "\n");
}

}  // namespace

ExitCode study_command(const Arguments& arguments) {
  const studies::Study& study = studies::study_named(lower(arguments.subject));
  for (const auto& [flag, value] : arguments.given) {
    if (contains(study.flags, flag)) continue;
    throw InputError(fmt::format("{} does not apply to {}", flag, study.name));
  }
  const studies::Experiment experiment = study.prepare(arguments);
  const fs::path folder = arguments.out_folder.empty() ? fs::path("results") / study.name
                                                       : fs::path(arguments.out_folder);
  // Better to learn of these now than after the work.
  find_tool(gnuplot_spec);
  write_folder(folder, {}, arguments.force);

  const studies::Findings findings = experiment();
  Json fields = {{"study", study.name}};
  fields.update(findings.fields);
  const std::string json = to_text(document(fields));
  const std::string text = tables_text(findings.tables);
  // The figure comes last, so that a gnuplot that breaks loses no measurement.
  write_folder(folder, {{study.name + ".json", json}, {study.name + ".txt", text}},
               arguments.force);
  write_file(folder / (study.name + ".svg"), svg_of(lettered(findings.panels)));

  fmt::print("{}", arguments.json ? json : text);
  std::fflush(stdout);
  fmt::print(stderr, "\nTable, figure and JSON: {}.txt, .svg and .json\n",
             (folder / study.name).string());
  return ExitCode::done;
}

}  // namespace roundfold
