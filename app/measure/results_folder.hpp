// The rows of a folder that several commands may write to, one after another or at once.
#pragma once

#include "app/measure/row.hpp"
#include "support/file_lock.hpp"

namespace roundfold {

// Takes every row that leaves results.json, other than a failed one.
inline constexpr const char* replaced_rows_file = "replaced.json";

// Holds the folder's lock while it lives. Its calls throw ToolError if they cannot write.
class ResultsFolder {
 public:
  // Creates the folder. Throws InputError if it has results that cannot be read, and Interrupted.
  explicit ResultsFolder(const fs::path& folder);

  [[nodiscard]] const Rows& rows() const { return rows_; }

  // Each takes the place of the stored row for the same thing, unless it falls short of that.
  void add(const Rows& fresh);

  void replace_all(const Rows& fresh);

 private:
  void store(Rows rows, const Rows& leaving);

  fs::path folder_;
  TransientLock lock_;
  Rows rows_;
};

// Throws what storing rows in the folder would.
void require_usable_for_results(const fs::path& folder);

// Takes no lock and writes nothing. Throws InputError as the constructor does.
Rows rows_stored_in(const fs::path& folder);

}  // namespace roundfold
