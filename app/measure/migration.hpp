// Rows that earlier releases stored, in today's terms.
#pragma once

#include "app/measure/row.hpp"

namespace roundfold {

// In format 1, a wide Threefish or Skein core was unmasked unless its name said `mask=yes`. Now it
// is masked unless its name says `mask=no`.
Row from_format_1(Row row);

// For a row whose file does not state its format.
bool has_name_of_format_1(const Row& row);

}  // namespace roundfold
