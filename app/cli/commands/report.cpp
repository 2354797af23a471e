#include <fmt/format.h>

#include <algorithm>

#include "app/cli/subcommand.hpp"
#include "app/measure/describe.hpp"
#include "app/measure/precedence.hpp"
#include "app/measure/results_file.hpp"
#include "app/measure/results_folder.hpp"
#include "app/report/diff.hpp"
#include "app/report/publish.hpp"

namespace roundfold {
namespace {

struct ReportFlags {
  Strings runs;
  std::string out_folder;
  bool diff = false;
  bool force = false;
  bool json = false;
};

bool is_out_folder(const std::string& run, const ReportFlags& flags) {
  std::error_code absent;
  return fs::equivalent(results_file_at(run), fs::path(flags.out_folder) / "results.json", absent);
}

void replace_rows(ResultsFolder& out, const Rows& rows, const ReportFlags& flags) {
  const Rows lost = flags.force ? Rows{} : rows_lost_by(out.rows(), rows);
  if (lost.empty()) return out.replace_all(rows);
  throw InputError(fmt::format(
      "--out: {} has {} that would be lost, such as {} ({}); name a new folder, merge this one in "
      "by naming it as a run, or add --force",
      flags.out_folder, counted(lost.size(), "measured row"), excerpt(lost.front().subject()),
      excerpt(setting_of(lost.front()))));
}

void compare_runs(const ReportFlags& flags) {
  if (flags.runs.size() != 2) {
    throw InputError(fmt::format("--diff takes two runs, the earlier and then the later, not {}",
                                 flags.runs.size()));
  }
  const Rows before = merge_results({read_results(flags.runs.front())});
  const Rows after = merge_results({read_results(flags.runs.back())});
  const Diff diff(before, after);

  const fs::path folder = flags.out_folder;
  if (!folder.empty()) {
    if (is_out_folder(flags.runs.front(), flags)) {
      throw InputError("--out: that would replace the earlier run's results; name another folder");
    }
    ResultsFolder out(folder);
    replace_rows(out, after, flags);
    draw_report(after, folder, diff.table());
  }
  fmt::print("{}", flags.json ? to_text(diff.json()) : diff.text());
  if (!folder.empty()) announce_report(folder);
}

void publish(const Rows& rows, const fs::path& folder, const ReportFlags& flags) {
  draw_report(rows, folder);
  print_rows(rows, flags.json);
  announce_report(folder);
}

// This leaves the measurements as they are.
void redraw_in_place(const Rows& rows, const ReportFlags& flags) {
  const fs::path source = flags.runs.front();
  const fs::path folder = fs::is_directory(source) ? source : fs::absolute(source).parent_path();
  prepare_output_folder(folder);
  publish(rows, folder, flags);
}

void store_and_publish(const Rows& rows, const ReportFlags& flags) {
  ResultsFolder out(flags.out_folder);
  const auto is_out = [&](const std::string& run) { return is_out_folder(run, flags); };
  if (std::ranges::any_of(flags.runs, is_out)) {
    out.add(rows);
  } else {
    replace_rows(out, rows, flags);
  }
  publish(out.rows(), flags.out_folder, flags);
}

ExitCode report_command(const ReportFlags& flags) {
  if (flags.diff) {
    compare_runs(flags);
    return ExitCode::done;
  }
  if (flags.out_folder.empty() && flags.runs.size() > 1) {
    throw InputError("--out: name a folder for the merged results");
  }
  if (flags.out_folder.empty() && flags.runs.front() == shipped_results) {
    throw InputError("--out: name a folder for the report of the shipped results");
  }
  std::vector<Rows> runs;
  runs.reserve(flags.runs.size());
  for (const auto& path : flags.runs) runs.push_back(read_results(path));
  (flags.out_folder.empty() ? redraw_in_place : store_and_publish)(merge_results(runs), flags);
  return ExitCode::done;
}

}  // namespace

void declare_report(CommandLine& commands) {
  auto [command, flags] =
      commands.add("report", "Redraw, merge or compare results", report_command);
  command.required_files("DIR", flags.runs, "Folders that sweeps wrote, or the word shipped");
  command.text("--out", flags.out_folder, "DIR", "Where the report goes (in place)");
  command.flag("--diff", flags.diff, "Show what changed from the first of two runs to the second");
  command.flag("--force", flags.force, "Replace the rows in DIR, even measured ones");
}

}  // namespace roundfold
