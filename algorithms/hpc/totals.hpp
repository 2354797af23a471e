// The layout that HPC's author calls Monte Carlo: for each block size, independent tests on
// pseudo-random inputs, and then totals over them. A file may give the totals alone.
#pragma once

#include "algorithms/hpc/answer_fields.hpp"

namespace roundfold::hpc {

bool is_totals_file(const VectorText& text);

// One answer for each test, and one for the totals of each size. Throws InputError.
KnownAnswers read_totals_file(const VectorText& text, const FileStyle& style,
                              const ReadOptions& options);

}  // namespace roundfold::hpc
