// The finalists' digests and our ciphers' key streams in SP 800-22, beside the published table.
#include <fmt/format.h>

#include <algorithm>

#include "app/analysis/stats/output.hpp"
#include "app/analysis/studies/blake_table.hpp"
#include "app/analysis/studies/study.hpp"
#include "app/measure/optional_json.hpp"
#include "verif/stats/distributions.hpp"

namespace roundfold::studies {
namespace {

struct Outcome {
  std::vector<MessageSet> sets;
  Trials trials;
  std::vector<BlakeColumn> columns;
};

stats::Tally tally_of(std::span<const Trial> trials) {
  stats::Tally tally;
  for (const Trial& trial : trials) tally.add(trial.results);
  return tally;
}

stats::CountRange chance_of(const stats::Tally& tally) {
  return stats::usual_counts(tally.applied, stats::significance);
}

std::size_t reproduced_in(const BlakeColumn& column) {
  return std::ranges::count_if(column.cells, &BlakeCell::reproduces);
}

Json tally_json(const stats::Tally& tally) {
  return {{"applied", tally.applied},
          {"failed", tally.failed},
          {"expected_failures", rounded(tally.expected_failures(), 2)},
          {"least_failures_by_chance", chance_of(tally).least},
          {"most_failures_by_chance", chance_of(tally).most}};
}

Json column_json(const BlakeColumn& column) {
  Json fields = {{"column", column.name},
                 {"input", column.input},
                 {"reproduced", column.was_run ? Json(reproduced_in(column)) : Json()}};
  const auto value_json = [](const std::optional<double>& value) {
    return value ? json_number(*value) : Json();
  };
  for (const BlakeCell& cell : column.cells) {
    fields["cells"].push_back({{"test", cell.test},
                               {"index", cell.index},
                               {"published", value_json(cell.published)},
                               {"recomputed", value_json(cell.ours)},
                               {"reproduces", column.was_run ? Json(cell.reproduces) : Json()}});
  }
  return fields;
}

Json fields_of(const Outcome& outcome, std::size_t digest_bits, std::uint64_t seed) {
  Json fields = {{"digest_bits", digest_bits},
                 {"seed", seed},
                 {"published_source", karunakaran},
                 {"total", tally_json(tally_of(outcome.trials))}};
  for (const MessageSet& set : outcome.sets) {
    fields["inputs"].push_back({{"input", set.name},
                                {"messages", set.messages.size()},
                                {"status", set.messages.empty() ? "skipped" : "ok"},
                                {"reason", unless_empty(set.skipped_because)},
                                {"note", unless_empty(set.note)}});
  }
  for (const BlakeColumn& column : outcome.columns)
    fields["blake_table"].push_back(column_json(column));

  Json results;
  for (const Trial& trial : outcome.trials) {
    const Json subject = {{"algorithm", trial.algorithm}, {"input", trial.input}};
    Json sequence = subject;
    sequence.update({{"bits", trial.bits}, {"ones", trial.ones}});
    sequence.update(tally_json(tally_of({&trial, 1})));
    fields["sequences"].push_back(sequence);
    for (const stats::Result& result : trial.results) {
      results.push_back(subject);
      results.back().update(stats::result_json(result));
    }
  }
  fields["results"] = results;
  return fields;
}

// "Rank, 2 of Serial"
std::string failed_tests(const stats::Results& results) {
  std::map<std::string, std::size_t> failures;
  for (const stats::Result& result : results) {
    if (result.failed()) ++failures[result.test];
  }
  Strings names;
  for (const auto& [test, count] : failures) {
    names.push_back(count == 1 ? test : fmt::format("{} of {}", count, test));
  }
  return names.empty() ? "-" : join(names, ", ");
}

Table failure_table(const Outcome& outcome, std::uint64_t seed) {
  Table table = empty_table("Failures in the 15 tests of SP 800-22", {"input", "algorithm"},
                            {"bits", "P-values", "failed", "by chance"});
  table.columns.push_back({"which", false});
  for (const Trial& trial : outcome.trials) {
    const stats::Tally tally = tally_of({&trial, 1});
    table.lines.push_back(
        {{trial.input, trial.algorithm, std::to_string(trial.bits), std::to_string(tally.applied),
          std::to_string(tally.failed), fmt::format("{:.1f}", tally.expected_failures()),
          failed_tests(trial.results)}});
  }
  for (const MessageSet& set : outcome.sets) {
    if (set.messages.empty())
      table.method += fmt::format("SKIPPED {}: {}.\n", set.name, set.skipped_because);
    if (!set.note.empty()) table.method += fmt::format("Note on {}: {}.\n", set.name, set.note);
  }
  const auto is_short = [](const Trial& trial) { return trial.bits < stats::usual_sequence_bits; };
  if (std::ranges::any_of(outcome.trials, is_short)) {
    table.method += "Some tests are unreliable under a million bits; the JSON warns of each.\n";
  }
  const stats::Tally total = tally_of(outcome.trials);
  table.method += fmt::format(
      "In all, {} of {} P-values are under {}. Chance alone would give {:.1f}, and 99 times in 100 "
      "from {} to {},\nif the tests were independent; as they are not, the true range is wider. "
      "The "
      "keys are from seed {}.",
      total.failed, total.applied, stats::significance, total.expected_failures(),
      chance_of(total).least, chance_of(total).most, seed);
  return table;
}

std::string cell_text(const BlakeCell& cell, std::optional<double> value) {
  if (!value) return "n/a";
  return cell.is_count ? fmt::format("{:.0f}", *value) : stats::p_value_text(value);
}

std::string verdict_on(const BlakeColumn& column) {
  if (!column.was_run) return column.name + ": not run.\n";
  const std::size_t reproduced = reproduced_in(column);
  const char* cause = column.input == "kat-text"
                          ? " His recipe is unknown, and kat-text is the nearest that was found."
                          : " That takes the very document that he used.";
  return fmt::format("{}: {} of {} cells reproduce.{}\n", column.name, reproduced,
                     column.cells.size(), column.input == "numbers" ? "" : cause);
}

Table blake_table(const std::vector<BlakeColumn>& columns) {
  Table table =
      empty_table("The published table of BLAKE, and blake32-round2 here", {"test"}, {"index"});
  for (const BlakeCell& cell : columns.front().cells) {
    table.lines.push_back({{cell.test, cell.is_count ? "" : std::to_string(cell.index)}});
  }
  for (const BlakeColumn& column : columns) {
    table.columns.push_back({column.name, true});
    if (column.was_run) table.columns.push_back({"here  ", true});
    for (std::size_t i = 0; i < column.cells.size(); ++i) {
      const BlakeCell& cell = column.cells[i];
      Strings& cells = table.lines[i].cells;
      cells.push_back(cell_text(cell, cell.published));
      if (column.was_run)
        cells.push_back(cell_text(cell, cell.ours) + (cell.reproduces ? " =" : " x"));
    }
    table.method += verdict_on(column);
  }
  table.method += fmt::format(
      "= reproduces; x does not. The named columns are published, under the name BLAKE-256, "
      "in\n{}.",
      karunakaran);
  return table;
}

CurvePlot failure_panel(const Trials& trials) {
  std::vector<Curve> curves;
  Strings algorithms;
  Strings inputs;
  const auto place_in = [](Strings& names, const std::string& name) {
    if (!contains(names, name)) names.push_back(name);
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  };
  for (const Trial& trial : trials) {
    if (place_in(inputs, trial.input) < curves.size()) continue;
    curves.push_back(scattered(trial.input, curves.size()));
  }
  const stats::Tally whole{.applied = trials.front().results.size()};
  const auto most_by_chance = static_cast<double>(chance_of(whole).most);
  double most = most_by_chance + 2;
  for (const Trial& trial : trials) {
    // The inputs of a hash stand a little apart, around its line.
    const std::size_t input = place_in(inputs, trial.input);
    const double middle = static_cast<double>(inputs.size() - 2) / 2;
    const double shift =
        trial.input == key_stream_input ? 0 : 0.17 * (static_cast<double>(input) - middle);
    const auto failed = static_cast<double>(tally_of({&trial, 1}).failed);
    curves[input].points.push_back(
        {failed, static_cast<double>(place_in(algorithms, trial.algorithm)) + shift});
    most = std::max(most, 1.05 * failed);
  }
  const double mean = whole.expected_failures();
  curves.insert(
      curves.begin(),
      Curve{.title = "mean by chance",
            .pen = Pen{.colour = ink::grey, .dashed = true},
            .points = {{mean, -0.5}, {mean, static_cast<double>(algorithms.size()) - 0.5}}});
  return {"Failures among up to 188 P-values",
          linear_axis("P-values under 0.01", -0.5, most),
          named_axis(algorithms),
          curves,
          {{"99% by chance", &Spot::x, -0.5, most_by_chance + 0.5}}};
}

CurvePlot blake_panel(const std::vector<BlakeColumn>& columns) {
  CurvePlot panel{"The published table of BLAKE",
                  linear_axis("published P-value", 0, 1),
                  linear_axis("P-value here", 0, 1),
                  {{.title = "", .pen = Pen{ink::grey}, .points = {{0, 0}, {1, 1}}}}};
  for (const BlakeColumn& column : columns) {
    if (!column.has_published_length) continue;
    Curve curve = scattered(
        fmt::format("{}: {} of {} equal", column.name, reproduced_in(column), column.cells.size()),
        panel.curves.size() - 1);
    for (const BlakeCell& cell : column.cells) {
      if (!cell.is_count && cell.published && cell.ours)
        curve.points.push_back({*cell.published, *cell.ours});
    }
    panel.curves.push_back(curve);
  }
  return panel;
}

}  // namespace

Experiment prepare_randomness(const Flags& flags) {
  const std::string size = flags.digest_bits ? flags.digest_bits.text : "256";
  at_place("--digest-bits", [&] { require_known("size", size, {"256", "512"}); });
  const std::size_t digest_bits = std::stoul(size);
  const std::uint64_t seed = seed_of(flags);
  const int jobs = jobs_of(flags);
  return [=, sets = message_sets(flags)] {
    const Trials trials = run_trials(sets, digest_bits, seed, jobs);
    const Outcome outcome{sets, trials, compare_with_blake_table(trials)};
    Findings findings{fields_of(outcome, digest_bits, seed),
                      {failure_table(outcome, seed)},
                      {failure_panel(trials)}};
    if (outcome.columns.front().was_run) {
      findings.tables.push_back(blake_table(outcome.columns));
      findings.panels.push_back(blake_panel(outcome.columns));
    }
    return findings;
  };
}

}  // namespace roundfold::studies
