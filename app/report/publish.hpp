// Rows on standard output, and in a folder of results.
#pragma once

#include "app/report/table.hpp"
#include "support/files.hpp"

namespace roundfold {

void print_row(const Row& row, bool json);
void print_rows(const Rows& rows, bool json);

// Writes everything that is drawn from results.json. With `changes`, the page shows those too.
void draw_report(const Rows& rows, const fs::path& folder,
                 const std::optional<Table>& changes = std::nullopt);

// Says where the page is, on standard error.
void announce_report(const fs::path& folder);

}  // namespace roundfold
