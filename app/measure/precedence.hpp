// Which of two rows for the same thing a folder of results keeps.
#pragma once

#include "app/measure/row.hpp"

namespace roundfold {

// Whether `row` tells less than `other`: it failed or ran out of time where the other got further,
// or it is of the same sources and flow and has fewer seeds.
bool falls_short(const Row& row, const Row& other);

struct Merger {
  Rows rows{};      // those that no fresh row is about, and then one for each fresh row
  Rows upheld{};    // the stored rows that stay, since the fresh ones fall short of them
  Rows replaced{};  // the stored rows that go, unless they had failed or came again unchanged
};

Merger merge_into(const Rows& stored, const Rows& fresh);

// The stored rows, other than failed ones, that `fresh` neither repeats nor improves on.
Rows rows_lost_by(const Rows& stored, const Rows& fresh);

}  // namespace roundfold
