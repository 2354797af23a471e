#include "app/analysis/stats/output.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/measure/optional_json.hpp"
#include "app/report/table.hpp"

namespace roundfold::stats {
namespace {

Tally tally_of(const Results& results) {
  Tally tally;
  tally.add(results);
  return tally;
}

// As the result of a test of the series' uniformity.
Result uniformity_of(const Series& series) {
  Result result = series.example();
  result.p_value = series.uniformity();
  result.status = result.p_value ? Status::ok : Status::not_applicable;
  if (series.counted() == 0) {
    result.reason = "applies to no sequence; for the first, " + result.reason;
  } else {
    result.reason =
        result.p_value ? "" : fmt::format("uniformity needs {} sequences", Series::bins);
  }
  return result;
}

Json shared_fields(const Result& result) {
  return {{"test", result.test},
          {"index", result.index},
          {"label", unless_empty(result.label)},
          {"p_value", or_null(result.p_value)},
          {"status", status_name(result.status)},
          {"reason", unless_empty(result.reason)},
          {"warning", unless_empty(result.warning)}};
}

Json series_json(const Series& series) {
  Json fields = shared_fields(uniformity_of(series));
  fields.update({{"histogram", series.histogram()},
                 {"sequences_counted", series.counted()},
                 {"sequences_passed", series.passed()},
                 {"least_passes", series.accepted_passes().least},
                 {"most_passes", series.accepted_passes().most},
                 {"proportion_flagged", series.is_proportion_flagged()},
                 {"uniformity_flagged", series.is_uniformity_flagged()}});
  return fields;
}

// A remark that is the same for a whole test stands once, under its last line.
void add_line(Table& table, const Strings& cells, const std::string& remark) {
  if (!table.lines.empty()) {
    Table::Line& last = table.lines.back();
    if (last.cells.front() == cells.front() && last.note == remark) last.note.clear();
  }
  table.lines.push_back({.cells = cells, .note = remark});
}

std::string remark_on(const Result& result) {
  Strings remarks{result.reason, result.warning};
  std::erase(remarks, "");
  return remarks.empty() ? "" : fmt::format("({})", join(remarks, "; "));
}

Table table_of(const Results& results) {
  Table table{.title = "",
              .columns = {{"test", false}, {"", false}, {"P-value", true}, {"result", false}}};
  for (const Result& result : results) {
    const char* verdict = result.failed() ? "FAIL" : "pass";
    add_line(table,
             {result.test, result.label, p_value_text(result.p_value),
              result.applies() ? verdict : "does not apply"},
             remark_on(result));
  }
  const Tally tally = tally_of(results);
  table.method = fmt::format(
      "\nFailed at the level of {}: {} of {} that apply. Chance alone would fail {:.1f} on "
      "average.",
      significance, tally.failed, tally.applied, tally.expected_failures());
  if (tally.decisive > 0) {
    table.method += fmt::format("\nThe sequence is not random: it has {} under {}.",
                                counted(tally.decisive, "P-value"), decisive_significance);
  }
  return table;
}

std::string verdict_on(const Series& series) {
  if (series.counted() == 0) return "does not apply";
  Strings flags;
  if (series.is_uniformity_flagged()) flags.emplace_back("uniformity");
  if (series.is_proportion_flagged()) flags.emplace_back("proportion");
  return flags.empty() ? "pass" : "FLAGGED: " + join(flags, ", ");
}

Table table_of(const std::vector<Series>& all) {
  Table table{.title = "", .columns = {{"test", false}, {"", false}}};
  for (std::size_t bin = 1; bin <= Series::bins; ++bin) {
    table.columns.push_back({fmt::format("C{}", bin), true});
  }
  table.columns.insert(
      table.columns.end(),
      {{"uniformity", true}, {"passed", true}, {"accepted", true}, {"result", false}});
  for (const Series& series : all) {
    const Result result = uniformity_of(series);
    const auto [least, most] = series.accepted_passes();
    Strings cells{result.test, result.label};
    for (const std::size_t count : series.histogram()) cells.push_back(std::to_string(count));
    append(cells,
           {p_value_text(result.p_value), fmt::format("{}/{}", series.passed(), series.counted()),
            fmt::format("{}-{}", least, most), verdict_on(series)});
    add_line(table, cells, remark_on(result));
  }
  table.method = fmt::format(
      "\nC1 to C10 count P-values by tenths. A sequence passes at {}, and uniformity at {}.\n"
      "Flagged, of {} series that apply: {} for proportion and {} for uniformity.\n"
      "Random data often has one or two flagged for proportion.",
      significance, uniformity_significance,
      std::ranges::count_if(all, [](const Series& series) { return series.counted() > 0; }),
      std::ranges::count_if(all, &Series::is_proportion_flagged),
      std::ranges::count_if(all, &Series::is_uniformity_flagged));
  return table;
}

}  // namespace

std::string p_value_text(std::optional<double> p_value) {
  if (!p_value) return "-";
  const std::string text = fmt::format("{:.6f}", *p_value);
  return text == "0.000000" ? "<0.000001" : text;
}

Json result_json(const Result& result) {
  Json fields = shared_fields(result);
  fields["passed"] = result.applies() ? Json(!result.failed()) : Json();
  return fields;
}

Json analysis_json(const Analysis& analysis) {
  Json fields = {{"sequences", analysis.sequences},
                 {"sequence_bits", analysis.sequence_bits},
                 {"ones", analysis.ones},
                 {"skipped_bits", analysis.skipped_bits},
                 {"left_over_bits", or_null(analysis.left_over_bits)}};
  if (analysis.sequences > 1) {
    for (const Series& series : analysis.series) fields["results"].push_back(series_json(series));
    return fields;
  }
  const Tally tally = tally_of(analysis.first);
  fields.update({{"applied", tally.applied},
                 {"failed", tally.failed},
                 {"expected_failures", tally.expected_failures()},
                 {"decisive_failures", tally.decisive}});
  for (const Result& result : analysis.first) fields["results"].push_back(result_json(result));
  return fields;
}

std::string analysis_text(const Analysis& analysis) {
  return table_text(analysis.sequences > 1 ? table_of(analysis.series) : table_of(analysis.first));
}

}  // namespace roundfold::stats
