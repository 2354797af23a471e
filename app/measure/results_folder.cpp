#include "app/measure/results_folder.hpp"

#include <set>

#include "app/measure/precedence.hpp"
#include "app/measure/results_file.hpp"
#include "support/draft.hpp"
#include "support/error.hpp"

namespace roundfold {
namespace {

constexpr const char* rows_file = "results.json";

fs::path lock_in(const fs::path& folder) {
  prepare_output_folder(folder);
  return folder / ".results.lock";
}

Rows rows_in(const fs::path& file) try {
  std::error_code ignored;
  return fs::exists(file, ignored) ? read_results(file) : Rows{};
} catch (const InputError& error) {
  throw InputError(std::string(error.what()) +
                   "\n  it is left as it is; move it away, or name another folder with --out");
}

// Those of `rows` that did not fail, and that `others` lacks.
Rows measured_only_in(Rows rows, const Rows& others) {
  std::set<std::string> known;
  for (const Row& row : others) known.insert(to_text(row_to_json(row)));
  std::erase_if(rows, [&](const Row& row) {
    return row.status == status::failed || known.contains(to_text(row_to_json(row)));
  });
  return rows;
}

}  // namespace

ResultsFolder::ResultsFolder(const fs::path& folder)
    : folder_(folder), lock_(lock_in(folder)), rows_(rows_stored_in(folder)) {
  remove_abandoned_drafts(folder, {rows_file});
}

void ResultsFolder::add(const Rows& fresh) {
  Merger merger = merge_into(rows_, fresh);
  store(std::move(merger.rows), merger.replaced);
}

void ResultsFolder::replace_all(const Rows& fresh) { store(fresh, measured_only_in(rows_, fresh)); }

void ResultsFolder::store(Rows rows, const Rows& leaving) {
  // This comes first, so that a kill between the two writes loses no row.
  if (!leaving.empty()) {
    Rows replaced = rows_in(folder_ / replaced_rows_file);
    for (Row& row : measured_only_in(leaving, replaced)) replaced.push_back(std::move(row));
    write_file(folder_ / replaced_rows_file, to_text(results_document(replaced)));
  }
  write_file(folder_ / rows_file, to_text(results_document(rows)));
  rows_ = std::move(rows);
}

void require_usable_for_results(const fs::path& folder) {
  const ResultsFolder opened(folder);
  rows_in(folder / replaced_rows_file);
}

Rows rows_stored_in(const fs::path& folder) { return rows_in(folder / rows_file); }

}  // namespace roundfold
