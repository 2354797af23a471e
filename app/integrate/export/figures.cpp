#include "app/integrate/export/figures.hpp"

#include <fmt/format.h>

#include <set>

#include "app/measure/results_file.hpp"
#include "app/measure/staleness.hpp"
#include "support/locations.hpp"

namespace roundfold {
namespace {

// A damaged file that the user did not name is no reason to refuse an export.
Rows rows_in_checkout() {
  std::set<fs::path> files;
  for (const char* folder : {"fpga/results", "results"}) {
    std::error_code absent;
    for (const auto& entry : fs::recursive_directory_iterator(
             data_folder() / folder, fs::directory_options::skip_permission_denied, absent)) {
      if (entry.path().filename() == "results.json") files.insert(entry.path());
    }
  }
  Rows rows;
  for (const auto& file : files) {
    try {
      for (Row& row : read_results(file)) rows.push_back(std::move(row));
    } catch (const InputError& error) {
      fmt::print(stderr, "roundfold: left out of the datasheet: {}\n", error.what());
    }
  }
  return rows;
}

}  // namespace

Row measure_top(const Cache& cache, const Design& design, const HdlDesign& top,
                const Device& device, HardwareOptions options) {
  options.enclosing_top = top;
  HardwareRun run(cache, {std::make_shared<const Design>(design), &device}, options);
  if (run.prepare()) run.route(1);
  Row row = run.row();
  row.throughput_mbps.reset();
  row.single_stream_mbps.reset();
  row.provenance["sources_sha256"] = HdlSnapshot(top).sha256();
  return row;
}

Rows fresh_rows(const Design& design, const HdlSnapshot& core, const fs::path& results) {
  Rows rows = results.empty() ? rows_in_checkout() : read_results(results);
  std::erase_if(rows, [&](const Row& row) {
    return row.design != design.name || !row.luts || is_stale(row) ||
           row.provenance.at("sources_sha256") != core.sha256();
  });
  return merge_results({rows});
}

}  // namespace roundfold
