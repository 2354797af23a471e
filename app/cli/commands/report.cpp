#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands/commands.hpp"
#include "app/measure/describe.hpp"
#include "app/measure/precedence.hpp"
#include "app/measure/results_file.hpp"
#include "app/measure/results_folder.hpp"
#include "app/report/diff.hpp"
#include "app/report/publish.hpp"

namespace roundfold {
namespace {

bool is_out_folder(const std::string& run, const Arguments& arguments) {
  std::error_code absent;
  return fs::equivalent(results_file_at(run), fs::path(arguments.out_folder) / "results.json",
                        absent);
}

void replace_rows(ResultsFolder& out, const Rows& rows, const Arguments& arguments) {
  const Rows lost = arguments.force ? Rows{} : rows_lost_by(out.rows(), rows);
  if (lost.empty()) return out.replace_all(rows);
  throw InputError(fmt::format(
      "--out: {} has {} that would be lost, such as {} ({}); name a new folder, merge this one in "
      "by naming it as a run, or add --force",
      arguments.out_folder, counted(lost.size(), "measured row"), excerpt(lost.front().subject()),
      excerpt(setting_of(lost.front()))));
}

void compare_runs(const Arguments& arguments) {
  if (arguments.files.size() != 2) {
    throw InputError(fmt::format("--diff takes two runs, the earlier and then the later, not {}",
                                 arguments.files.size()));
  }
  const Rows before = merge_results({read_results(arguments.files.front())});
  const Rows after = merge_results({read_results(arguments.files.back())});
  const Diff diff(before, after);

  const fs::path folder = arguments.out_folder;
  if (!folder.empty()) {
    if (is_out_folder(arguments.files.front(), arguments)) {
      throw InputError("--out: that would replace the earlier run's results; name another folder");
    }
    ResultsFolder out(folder);
    replace_rows(out, after, arguments);
    draw_report(after, folder, diff.table());
  }
  fmt::print("{}", arguments.json ? to_text(diff.json()) : diff.text());
  if (!folder.empty()) announce_report(folder);
}

void publish(const Rows& rows, const fs::path& folder, const Arguments& arguments) {
  draw_report(rows, folder);
  print_rows(rows, arguments.json);
  announce_report(folder);
}

// This leaves the measurements as they are.
void redraw_in_place(const Rows& rows, const Arguments& arguments) {
  const fs::path source = arguments.files.front();
  const fs::path folder = fs::is_directory(source) ? source : fs::absolute(source).parent_path();
  prepare_output_folder(folder);
  publish(rows, folder, arguments);
}

void store_and_publish(const Rows& rows, const Arguments& arguments) {
  ResultsFolder out(arguments.out_folder);
  const auto is_out = [&](const std::string& run) { return is_out_folder(run, arguments); };
  if (std::ranges::any_of(arguments.files, is_out)) {
    out.add(rows);
  } else {
    replace_rows(out, rows, arguments);
  }
  publish(out.rows(), arguments.out_folder, arguments);
}

}  // namespace

ExitCode report_command(const Arguments& arguments) {
  if (arguments.has("--diff")) {
    compare_runs(arguments);
    return ExitCode::done;
  }
  if (arguments.out_folder.empty() && arguments.files.size() > 1) {
    throw InputError("--out: name a folder for the merged results");
  }
  if (arguments.out_folder.empty() && arguments.files.front() == shipped_results) {
    throw InputError("--out: name a folder for the report of the shipped results");
  }
  std::vector<Rows> runs;
  runs.reserve(arguments.files.size());
  for (const auto& path : arguments.files) runs.push_back(read_results(path));
  (arguments.out_folder.empty() ? redraw_in_place : store_and_publish)(merge_results(runs),
                                                                       arguments);
  return ExitCode::done;
}

}  // namespace roundfold
